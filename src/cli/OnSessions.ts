/** How a command reaches sessions, on whichever machine they run. */
import * as Argument from "effect/cli/Argument"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Target from "../domain/approvals/Target.ts"
import * as CallMessages from "../domain/machines/CallMessages.ts"
import * as Remote from "../domain/machines/Remote.ts"
import * as SessionList from "../domain/sessions/SessionList.ts"
import * as Everywhere from "../programs/machines/Everywhere.ts"
import * as Machines from "../programs/machines/Machines.ts"
import * as RemoteHistory from "../programs/machines/RemoteHistory.ts"
import * as History from "../programs/sessions/History.ts"
import * as Sessions from "../programs/sessions/Sessions.ts"
import * as Pipes from "../services/node/Pipes.ts"
import * as Watcher from "../services/node/Watcher.ts"
import * as OtherMachines from "./OtherMachines.ts"
import * as Output from "./Output.ts"

/** A command has no links yet, so it starts them, and says which machines are missing from the report. */
const history = Layer.effect(
  History.History,
  Effect.map(Effect.all([History.History, Machines.Machines]), ([here, machines]) => {
    const warn = (problem: string): Effect.Effect<void> => Output.warnAll([problem])
    const links = Effect.tap(machines.connect(), () => Output.warnAll(machines.damage()))
    return RemoteHistory.beside(here, machines, links, warn)
  }),
)

export const layer = history.pipe(
  Layer.provide(History.layer),
  Layer.provideMerge(Everywhere.layer),
  Layer.provideMerge(Sessions.layer),
  Layer.provideMerge([Watcher.layer, Pipes.layer]),
)

export const id = Argument.String("id").pipe(
  Argument.withDescription("A session's id, a unique prefix of it, or its name. Add @MACHINE to say where it runs"),
)

/** The sessions of this machine, also the lost ones. It starts no ssh. */
export const here = Sessions.Sessions.use(({ rescan }) => Effect.map(rescan, (all) => Remote.on(all)))

/** Every session, also the lost ones. */
export const list = Effect.flatMap(here, OtherMachines.add)

/**
 * Gives a list that has the session, and the id by which `Target` finds it there. Other machines are asked only if no
 * session here fits.
 */
export const locate = Effect.fnUntraced(function* (typed: string, wantsLost = false) {
  const local = yield* here
  if (typed === "" || SessionList.matching(local, typed).length > 0) return { list: local, id: typed }
  const names = (yield* (yield* Machines.Machines).configured).map(({ name }) => name)
  const [wanted, only] = Remote.named(typed, names)
  const list = yield* OtherMachines.addFrom(local, only)
  const address = yield* Output.orFail(Remote.address(list, typed, wantsLost))
  const silent = (list.links ?? []).filter(({ state }) => state !== "connected")
  if (address === undefined && silent.length > 0)
    return yield* new Output.Failure({ message: CallMessages.notAmongAnswers(wanted, silent) })
  return { list, id: address ?? typed }
})

export const find = (typed: string) =>
  Effect.flatMap(locate(typed), ({ list, id }) => Output.orFail(Target.session(list, id)))
