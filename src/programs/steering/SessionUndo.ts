/** Undoes what one session removed or overwrote, by running `watchdeck undo` in its folder. */
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as UndoView from "../../domain/snapshots/UndoView.ts"
import type { UndoPreview } from "../../domain/steering/UndoPreview.ts"
import * as OwnCli from "../base/OwnCli.ts"
import { SessionError } from "../sessions/SessionError.ts"
import * as Store from "../snapshots/Store.ts"
import * as Sending from "./Sending.ts"

/** Each takes a process to examine. */
const EXAMINED = 10

/** Newest first. */
const snapshotsOf = (session: string) =>
  Effect.map(Store.list, (all) =>
    all.filter((each) => each.session !== null && hostId(each.session) === hostId(session)),
  )

const cli = Effect.fnUntraced(function* (cwd: string, ...words: ReadonlyArray<string>) {
  const options = { cwd, env: { NO_COLOR: "1", FORCE_COLOR: "0" }, timeoutMs: 10 * Time.MINUTE }
  const { stdout, stderr, exitCode } = yield* OwnCli.run(["undo", ...words], options)
  const text = `${stdout}${stderr}`.trimEnd()
  return exitCode === 0 ? text : yield* new SessionError({ message: text })
})

export const preview = Effect.fnUntraced(function* (session: string) {
  const { cwd } = yield* Sending.rowOf(session)
  const candidates = (yield* snapshotsOf(session)).filter(({ kind, lost }) => kind !== "undo" && lost !== 0)
  for (const { id } of candidates.slice(0, EXAMINED)) {
    const text = yield* cli(cwd, id, "--dry-run")
    const found: UndoPreview = { snapshot: id, plan: text.slice(0, -UndoView.DRY_RUN.length).trimEnd() }
    if (UndoView.previewed(text) !== undefined) return found
  }
  return yield* new SessionError({
    message: "This session's latest snapshots have nothing to put back. `watchdeck undo list` shows all of them.",
  })
})

export const carryOut = Effect.fnUntraced(function* (session: string, snapshot: string) {
  const { cwd } = yield* Sending.rowOf(session)
  if (!(yield* snapshotsOf(session)).some(({ id }) => id === snapshot))
    return yield* new SessionError({ message: "This session has no such snapshot. Nothing was changed." })
  return yield* cli(cwd, snapshot, "--yes")
})
