/** The session or the request that a script means by their ids. */
import * as Result from "effect/Result"
import * as NoMatch from "../base/NoMatch.ts"
import * as Beacon from "../sessions/Beacon.ts"
import type { Request } from "../sessions/Request.ts"
import * as SessionList from "../sessions/SessionList.ts"
import * as SessionsView from "./SessionsView.ts"

const whyNone = (row: SessionList.Row): string => {
  if (row.driver === "unguarded") return "runs without watchdeck, so it can be answered only in its own terminal."
  return Beacon.isWaiting(row)
    ? "shows a dialog that no hook can answer. Go there with `watchdeck jump`."
    : "has no request waiting."
}

export const session = (
  roster: SessionList.SessionList,
  id: string,
): Result.Result<SessionList.Row, NoMatch.NoMatch> => {
  const [row, ...others] = SessionList.matching(roster, id)
  if (row === undefined)
    return NoMatch.nothing(`No session's id starts with "${id}", and none has that name. \`watchdeck ls\` lists them.`)
  return others.length === 0
    ? Result.succeed(row)
    : NoMatch.ambiguous(
        `Several sessions fit "${id}". Give more of one's id:`,
        [row, ...others].map((each) => `${each.id}  ${SessionList.namesAmong(roster.rows)(each)}`),
      )
}

export const request = (
  roster: SessionList.SessionList,
  id: string,
  pinned: string | undefined,
): Result.Result<Request, NoMatch.NoMatch> =>
  Result.flatMap(session(roster, id), (row) => {
    const [found, ...others] = row.pending.filter((each) => pinned === undefined || each.id === pinned)
    if (found === undefined)
      return NoMatch.nothing(
        pinned === undefined
          ? `Session ${row.id} ${whyNone(row)}`
          : `Request ${pinned} no longer waits, so nothing was sent. \`watchdeck ls --json\` shows what does.`,
      )
    return others.length === 0
      ? Result.succeed(found)
      : NoMatch.ambiguous(
          "Several requests wait. Name one with --request:",
          row.pending.map((each) => `${each.id}  ${SessionsView.request(each)}`),
        )
  })
