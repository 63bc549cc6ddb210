/** How a command reaches sessions, on whichever machine they run. */
import * as Argument from "effect/cli/Argument"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Target from "../domain/approvals/Target.ts"
import * as Everywhere from "../programs/machines/Everywhere.ts"
import * as Sessions from "../programs/sessions/Sessions.ts"
import * as Watcher from "../services/node/Watcher.ts"
import * as Output from "./Output.ts"

export const layer = Layer.provideMerge(Everywhere.layer, Layer.provideMerge(Sessions.layer, Watcher.layer))

export const id = Argument.String("id").pipe(
  Argument.withDescription("A session's id, a unique prefix of it, or its name"),
)

/** Every session, also the lost ones. */
export const list = Sessions.Sessions.use(({ rescan }) => rescan)

export const find = (typed: string) => Effect.flatMap(list, (all) => Output.orFail(Target.session(all, typed)))
