/** Puts briefs on a shelf. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Brief from "../../domain/handoff/Brief.ts"
import * as Time from "../../domain/text/Time.ts"
import { Files, replace } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as Shelf from "./Shelf.ts"
import * as Log from "../../services/Log.ts"

/** A name that no other capture gets, not even one that began in the same second. */
export const reserve = Effect.fnUntraced(function* (shelf: Shelf.Shelf, at: number) {
  const [files, state] = [yield* Files, yield* State]
  for (let time = at; ; time += Time.SECOND) {
    const id = Brief.idAt(time)
    if ((yield* files.stat(Shelf.pathOf(shelf, id))) !== undefined) continue
    if (
      yield* state.create(`${shelf.work}/${id}/reserved`, "").pipe(Log.orElse("A brief's name was not reserved.", true))
    )
      return id
  }
})

/** Writes the brief, then its copy. latest.md never goes back in time, and what another tool left in it is kept. */
export const put = Effect.fnUntraced(function* (shelf: Shelf.Shelf, brief: Brief.Brief) {
  const text = Brief.encode(brief)
  yield* replace(Shelf.pathOf(shelf, brief.id), text)
  if (brief.kind === "snapshot") return
  const found = yield* Effect.result(Shelf.read(shelf, Brief.LATEST))
  // What cannot be read cannot be kept, so it stays.
  if (Result.isFailure(found)) return
  const latest = found.success
  if (latest?.isForeign) yield* replace(Shelf.pathOf(shelf, yield* reserve(shelf, latest.at)), `${latest.body}\n`)
  else if (latest !== undefined && latest.id > brief.id) return
  yield* replace(Shelf.pathOf(shelf, Brief.LATEST), text)
})
