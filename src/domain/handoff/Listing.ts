/** `watchdeck handoff list`. */
import * as Table from "../screen/Table.ts"
import * as Text from "../text/Text.ts"
import * as Time from "../text/Time.ts"
import * as Brief from "./Brief.ts"
import * as Parts from "./Parts.ts"

export interface Row extends Pick<Brief.Filed, "id" | "kind" | "content" | "session" | "head" | "path"> {
  readonly writtenAt: string
  /** Only a brief that is `waiting` is restored unasked. */
  readonly status: "waiting" | "restored" | "expired" | "kept"
  readonly goal: string | null
}

export interface Standing {
  readonly isClaimed: boolean
  readonly isCurrent: boolean
  readonly isExpired: boolean
}

export const row = ({ id, at, kind, content, session, head, path, body }: Brief.Filed, standing: Standing): Row => {
  const status = standing.isClaimed
    ? "restored"
    : standing.isCurrent
      ? "waiting"
      : standing.isExpired
        ? "expired"
        : "kept"
  const section = Parts.sections(body).find(({ part }) => part === "goal")?.text
  const goal = section === undefined ? null : Text.plain(section.replace(/^[^\n:]*[:*\s]*/, ""))
  return { id, writtenAt: Time.toIso(at), kind, content, status, session, head, path, goal }
}

export const table = (rows: ReadonlyArray<Row>): string =>
  Table.format([
    ["ID", "KIND", "CONTENT", "STATUS", "GOAL"],
    ...rows.map((it) => [Text.plain(it.id), it.kind, it.content, it.status, Text.clip(it.goal ?? "", 60)]),
  ])

/** The briefs that an id, or the start of one, could mean. `latest` is the newest that is no snapshot. */
export const matching = (briefs: ReadonlyArray<Brief.Filed>, typed: string): ReadonlyArray<Brief.Filed> => {
  const wanted = typed.replace(/\.md$/, "")
  const exact =
    briefs.find(({ id }) => id === wanted) ??
    (wanted === Brief.LATEST ? briefs.find(({ kind }) => kind !== "snapshot") : undefined)
  return exact ? [exact] : briefs.filter(({ id }) => wanted !== "" && id.startsWith(wanted))
}
