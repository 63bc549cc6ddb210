/** Text from a session or a file, made fit to show on one line. */
import * as Arr from "effect/Array"
import type { Status } from "../beacon/Beacon.ts"
import * as Roster from "../deck/Roster.ts"
import * as Shield from "../shield/Shield.ts"
import * as Text from "../text/Text.ts"

export const of = (text: string | null): string => Shield.mask(Text.plain(text ?? ""), "en")

/** Names each of these sessions: as its owner did, or by its project where that tells it from the others. */
export const among = (rows: ReadonlyArray<Roster.Row>): ((row: Roster.Row) => string) => {
  const sharing = Arr.groupBy(rows, (row) => `/${Roster.project(row)}`)
  return (row) => {
    const project = Roster.project(row)
    const isAlone = sharing[`/${project}`]?.length === 1
    return of(isAlone && !row.name?.isChosen ? project : (row.name?.text ?? `${project}-${row.id.slice(0, 4)}`))
  }
}

export const STATUS: Readonly<Record<Status, string>> = {
  "waiting-permission": "permission",
  "waiting-answer": "question",
  error: "error",
  working: "working",
  idle: "idle",
  unknown: "unknown",
}
