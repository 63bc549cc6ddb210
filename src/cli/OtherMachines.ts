/** Adds the other machines' sessions to a command's list, as far as they answer in time. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as CallMessages from "../domain/machines/CallMessages.ts"
import * as Pacing from "../domain/machines/Pacing.ts"
import * as Remote from "../domain/machines/Remote.ts"
import type { SessionList } from "../domain/sessions/SessionList.ts"
import * as Machines from "../programs/machines/Machines.ts"
import * as Pipes from "../services/node/Pipes.ts"
import * as Watcher from "../services/node/Watcher.ts"
import * as Output from "./Output.ts"

export const layer = Layer.provide(Machines.layer, [Pipes.layer, Watcher.layer])

type Joined = Effect.Effect<SessionList, never, Machines.Machines>

/** A machine that the user has named gets all the time that connecting may take. */
export const addFrom = Effect.fnUntraced(function* (local: SessionList, only: string | undefined) {
  const machines = yield* Machines.Machines
  const tried = Effect.flatMap(
    machines.connect(only),
    Effect.forEach((link) => link.current),
  )
  yield* only === undefined ? Effect.timeoutOption(tried, Pacing.COMMAND_MS) : tried
  const views = machines.started().map(({ view }) => view())
  const silent = views.filter(({ link }) => link.state !== "connected")
  yield* Output.warnAll([...machines.damage(), ...silent.map(({ link }) => CallMessages.unreachable(link))])
  return Remote.join(local, views)
})

export const add = (local: SessionList): Joined => addFrom(local, undefined)
