/** An event that the user is notified of. */

export type Kind = "permission" | "question" | "failed" | "lost" | "budget" | "finished"

export interface Alert {
  /** The same in every process that sees the event. */
  readonly key: string
  readonly kind: Kind
  /** The session's address. It is empty for a budget that a deck has seen passed. */
  readonly session: string
  readonly isUnguarded?: boolean
  /** The id of the request that waits. */
  readonly request: string | undefined
  /** The title and the body are masked. */
  readonly title: string
  readonly body: string
}

const URGENCY: ReadonlyArray<Kind> = ["permission", "question", "failed", "lost", "budget", "finished"]

/** Alerts that arrive together become one notification, with the text of the most urgent. */
export const merge = (alerts: ReadonlyArray<Alert>): Alert | undefined => {
  const [first, ...more] = alerts.toSorted((one, other) => URGENCY.indexOf(one.kind) - URGENCY.indexOf(other.kind))
  return first && (more.length === 0 ? first : { ...first, title: `${first.title} (and ${more.length} more)` })
}
