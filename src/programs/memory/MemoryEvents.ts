/** Starts a sync when a turn ends. The CLI does the work, so that no session loads its code or waits for it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as Time from "../../domain/base/Time.ts"
import * as MemoryPaths from "../../domain/memory/MemoryPaths.ts"
import * as MemorySettings from "../../domain/memory/MemorySettings.ts"
import { Environment } from "../../services/Environment.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as OwnCli from "../base/OwnCli.ts"
import type { Listener } from "../sessions/Features.ts"

const INTERVAL_MS = 10 * Time.MINUTE

const startIfDue = Effect.fnUntraced(function* () {
  const { folders } = yield* Environment
  const state = yield* State
  const { link, started } = MemoryPaths.of(folders.claude)
  if ((yield* state.read(link)) === undefined || !(yield* Settings.get(MemorySettings.autoSync))) return

  const now = yield* Clock.currentTimeMillis
  // A start in the future means that the clock was set back.
  const isDue = Effect.map(
    state.load(started, Schema.Struct({ at: Schema.Finite })),
    (last) => last === undefined || Math.abs(now - last.at) >= INTERVAL_MS,
  )
  const claim = Effect.tap(isDue, (due) => (due ? state.save(started, { at: now }) : Effect.void))
  if ((yield* isDue) && (yield* state.locked(started, claim)))
    yield* OwnCli.detach(["memory", "sync"], { cwd: state.absolute(MemoryPaths.ROOT) })
})

export const observe: Listener = (event) => (event._tag === "TurnEnded" ? startIfDue() : Effect.void)
