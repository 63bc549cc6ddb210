/** The request that a script means by a session id and, perhaps, a request id. */
import * as Result from "effect/Result"
import * as Beacon from "../beacon/Beacon.ts"
import * as Listing from "./Listing.ts"
import type { Request } from "./Request.ts"
import * as Roster from "./Roster.ts"

export interface Miss {
  readonly message: string
  /** The command must name more, which is wrong usage. */
  readonly isAmbiguous: boolean
}

const missing = (message: string): Result.Result<never, Miss> => Result.fail({ message, isAmbiguous: false })

const ambiguous = (message: string, candidates: ReadonlyArray<string>): Result.Result<never, Miss> =>
  Result.fail({ message: [message, ...candidates].join("\n  "), isAmbiguous: true })

const whyNone = (row: Roster.Row): string => {
  if (row.driver === "unguarded") return "runs without watchdeck, so it can be answered only in its own terminal."
  return Beacon.isWaiting(row)
    ? "shows a dialog that no hook can answer. Go there with `watchdeck jump`."
    : "has no request waiting."
}

export const find = (
  roster: Roster.Roster,
  session: string,
  pinned: string | undefined,
): Result.Result<Request, Miss> => {
  const rows = Roster.matching(roster, session)
  const [row] = rows
  if (row === undefined) return missing(`No session's id starts with "${session}". \`watchdeck ls\` lists them.`)
  if (rows.length > 1)
    return ambiguous(
      `Several sessions' ids start with "${session}". Give more of one:`,
      rows.map((each) => `${each.id}  ${Roster.project(each)}`),
    )
  const [request, ...others] = row.pending.filter(({ id }) => pinned === undefined || id === pinned)
  if (request === undefined)
    return missing(
      pinned === undefined
        ? `Session ${row.id} ${whyNone(row)}`
        : `Request ${pinned} no longer waits, so nothing was sent. \`watchdeck ls --json\` shows what does.`,
    )
  return others.length === 0
    ? Result.succeed(request)
    : ambiguous(
        "Several requests wait. Name one with --request:",
        row.pending.map((each) => `${each.id}  ${Listing.request(each)}`),
      )
}
