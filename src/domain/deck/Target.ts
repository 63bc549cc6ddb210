/** The session or the request that a script means by their ids. */
import * as Result from "effect/Result"
import * as Beacon from "../beacon/Beacon.ts"
import * as Miss from "../screen/Miss.ts"
import * as Listing from "./Listing.ts"
import * as Name from "./Name.ts"
import type { Request } from "./Request.ts"
import type * as Roster from "./Roster.ts"

const whyNone = (row: Roster.Row): string => {
  if (row.driver === "unguarded") return "runs without watchdeck, so it can be answered only in its own terminal."
  return Beacon.isWaiting(row)
    ? "shows a dialog that no hook can answer. Go there with `watchdeck jump`."
    : "has no request waiting."
}

export const session = (roster: Roster.Roster, id: string): Result.Result<Roster.Row, Miss.Miss> => {
  const [row, ...others] = Name.matching(roster, id)
  if (row === undefined)
    return Miss.nothing(`No session's id starts with "${id}", and none has that name. \`watchdeck ls\` lists them.`)
  return others.length === 0
    ? Result.succeed(row)
    : Miss.ambiguous(
        `Several sessions fit "${id}". Give more of one's id:`,
        [row, ...others].map((each) => `${each.id}  ${Name.among(roster.rows)(each)}`),
      )
}

export const request = (
  roster: Roster.Roster,
  id: string,
  pinned: string | undefined,
): Result.Result<Request, Miss.Miss> =>
  Result.flatMap(session(roster, id), (row) => {
    const [found, ...others] = row.pending.filter((each) => pinned === undefined || each.id === pinned)
    if (found === undefined)
      return Miss.nothing(
        pinned === undefined
          ? `Session ${row.id} ${whyNone(row)}`
          : `Request ${pinned} no longer waits, so nothing was sent. \`watchdeck ls --json\` shows what does.`,
      )
    return others.length === 0
      ? Result.succeed(found)
      : Miss.ambiguous(
          "Several requests wait. Name one with --request:",
          row.pending.map((each) => `${each.id}  ${Listing.request(each)}`),
        )
  })
