/** Finds the session or the request that a command names. */
import * as Result from "effect/Result"
import * as NoMatch from "../base/NoMatch.ts"
import * as Beacon from "../sessions/Beacon.ts"
import type { Request } from "../sessions/Request.ts"
import * as SessionList from "../sessions/SessionList.ts"
import * as SessionsView from "./SessionsView.ts"

type Found<A> = Result.Result<A, NoMatch.NoMatch>

const whyNone = (row: SessionList.Row): string => {
  if (SessionList.isLost(row)) return `is lost, so it waits for nothing. \`watchdeck resume ${row.id}\` reopens it.`
  if (row.driver === "unguarded") return "runs without watchdeck, so it can be answered only in its own terminal."
  return Beacon.isWaiting(row)
    ? "shows a dialog that no hook can answer. Go there with `watchdeck jump`."
    : "has no request waiting."
}

/** Where both lost and running sessions match, only those of the wanted kind count. */
const preferring = (wantsLost: boolean, list: SessionList.SessionList, id: string): Found<SessionList.Row> => {
  const all = SessionList.matching(list, id)
  const wanted = all.filter((row) => SessionList.isLost(row) === wantsLost)
  const [row, ...others] = wanted.length > 0 ? wanted : all
  if (row === undefined)
    return NoMatch.nothing(
      `No session's id starts with "${id}", and none has that name. \`watchdeck ls${wantsLost ? " --all" : ""}\` lists them.`,
    )
  if (others.length === 0) return Result.succeed(row)
  const choices = [row, ...others].map((each) => `${each.id}  ${SessionList.namesAmong(list.rows)(each)}`)
  return NoMatch.ambiguous(`Several sessions match "${id}". Give more of the id:`, choices)
}

/** It may be a lost one. */
export const session = (list: SessionList.SessionList, id: string): Found<SessionList.Row> =>
  preferring(false, list, id)

export const lost = (list: SessionList.SessionList, id: string): Found<SessionList.Row> =>
  Result.flatMap(preferring(true, list, id), (row) =>
    SessionList.isLost(row)
      ? Result.succeed(row)
      : NoMatch.nothing(`Session ${row.id} is running, not lost. \`watchdeck jump ${row.id}\` goes to it.`),
  )

export const request = (list: SessionList.SessionList, id: string, pinned: string | undefined): Found<Request> =>
  Result.flatMap(session(list, id), (row) => {
    const [found, ...others] = row.pending.filter((each) => pinned === undefined || each.id === pinned)
    if (found === undefined)
      return NoMatch.nothing(
        pinned === undefined
          ? `Session ${row.id} ${whyNone(row)}`
          : `Request ${pinned} no longer waits, so nothing was sent. \`watchdeck ls --json\` shows what does.`,
      )
    if (others.length === 0) return Result.succeed(found)
    const choices = row.pending.map((each) => `${each.id}  ${SessionsView.request(each)}`)
    return NoMatch.ambiguous("Several requests are waiting. Name one with --request:", choices)
  })
