/** Clears away the working files that have served their purpose. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/text/Time.ts"
import type { Core } from "../../services/Core.ts"
import { Files } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as Journal from "./Journal.ts"
import * as Shelf from "./Shelf.ts"
import * as Log from "../../services/Log.ts"

const OLD_LOG = `${Shelf.WORK}/log.1.jsonl`
const LOG_BYTES = 50 * 1024 * 1024
const KEPT_MS = 7 * Time.DAY

const rotate = Effect.fnUntraced(function* (cutoff: number) {
  const [files, state] = [yield* Files, yield* State]
  const size = (yield* files.stat(state.absolute(Journal.LOG)))?.size ?? 0
  const opening = new TextDecoder().decode(yield* files.readBytes(state.absolute(Journal.LOG), 0, 100))
  if (size >= LOG_BYTES || Number(/"at":(\d+)/.exec(opening)?.[1]) < cutoff) yield* state.rename(Journal.LOG, OLD_LOG)
})

/** Briefs are the user's, and stay. */
export const run: Effect.Effect<void, never, Core> = Effect.gen(function* () {
  const [files, state] = [yield* Files, yield* State]
  const cutoff = (yield* Clock.currentTimeMillis) - KEPT_MS
  yield* rotate(cutoff)
  for (const project of yield* state.list(Shelf.WORK)) {
    if (project.kind !== "dir" || project.isLink) continue
    const { folder, work } = yield* Shelf.at(project.name)
    for (const { name, kind, mtimeMs } of yield* state.list(work))
      if (kind === "dir" && mtimeMs < cutoff) yield* state.remove(`${work}/${name}`)
    for (const { name, mtimeMs } of yield* files.list(folder))
      if (/\.md\.\w+\.tmp$/.test(name) && mtimeMs < cutoff) yield* files.remove(`${folder}/${name}`)
  }
}).pipe(Log.ignore("Old handoff files could not be swept."))
