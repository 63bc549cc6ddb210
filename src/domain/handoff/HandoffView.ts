/** What the `handoff` commands print, and which brief an id refers to. */
import * as Result from "effect/Result"
import * as Line from "../base/Line.ts"
import * as NoMatch from "../base/NoMatch.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import * as Brief from "./Brief.ts"
import * as BriefParts from "./BriefParts.ts"

type Briefs = ReadonlyArray<Brief.Filed>

export interface Row extends Pick<Brief.Filed, "id" | "kind" | "content" | "session" | "head" | "path"> {
  readonly writtenAt: string
  /** Only a `waiting` brief is restored automatically. */
  readonly status: "waiting" | "restored" | "expired" | "kept"
  readonly goal: string | null
}

export const row = ({ id, at, kind, content, session, head, path, body }: Brief.Filed, status: Row["status"]): Row => {
  const section = BriefParts.textOf(body, "goal")
  const goal = section === undefined ? null : Text.plain(section)
  return { id, writtenAt: Time.toIso(at), kind, content, status, session, head, path, goal }
}

const NO_BRIEFS = "This project has no briefs. /handoff in a session writes one."

export const table = (rows: ReadonlyArray<Row>, now: number): string =>
  rows.length === 0
    ? NO_BRIEFS
    : Line.table([
        ["ID", "AGE", "KIND", "CONTENT", "STATUS", "GOAL"],
        ...rows.map(({ id, writtenAt, kind, content, status, goal }) => [
          Text.plain(id),
          Time.since(writtenAt, now),
          kind,
          content,
          status,
          Text.clip(goal ?? "", 60),
        ]),
      ])

/** The briefs that an id, or the start of one, could mean. `latest` is the newest that is not a snapshot. */
const matching = (briefs: Briefs, typed: string): Briefs => {
  const wanted = typed.replace(/\.md$/, "")
  const exact =
    briefs.find(({ id }) => id === wanted) ??
    (wanted === Brief.LATEST ? briefs.find(({ kind }) => kind !== "snapshot") : undefined)
  return exact ? [exact] : briefs.filter(({ id }) => wanted !== "" && id.startsWith(wanted))
}

export const pick = (briefs: Briefs, typed: string): Result.Result<Brief.Filed, NoMatch.NoMatch> => {
  const [brief, ...others] = matching(briefs, typed)
  if (brief !== undefined && others.length === 0) return Result.succeed(brief)
  if (briefs.length === 0) return NoMatch.nothing(NO_BRIEFS)
  const matches = brief === undefined ? "No brief of this project matches" : `${others.length + 1} briefs match`
  const why = typed === Brief.LATEST ? "This project has only snapshots" : `${matches} "${typed}"`
  return NoMatch.nothing(`${why}. \`watchdeck handoff list\` shows their ids.`)
}

/** `handoff auto --json`. These fields are public. */
export interface Auto {
  readonly isOn: boolean
  readonly failures: number
  readonly lastFailure: { readonly at: string; readonly reason: string } | null
}

export const auto = ({ isOn, failures, lastFailure }: Auto, project: string): string =>
  [
    `Automatic handoff is ${isOn ? "on" : "off"} for sessions that start in ${project}. Its git worktrees share this setting.`,
    ...(lastFailure === null ? [] : [`Failures in a row: ${failures}. The last: ${lastFailure.reason}.`]),
  ]
    .map(Text.plain)
    .join("\n")
