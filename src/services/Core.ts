import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Environment } from "./Environment.ts"
import type { Files } from "./Files.ts"
import * as Git from "./Git.ts"
import type { Processes } from "./Processes.ts"
import type { Session } from "./Session.ts"
import type { SessionUi } from "./SessionUi.ts"
import * as Settings from "./Settings.ts"
import * as State from "./State.ts"

/** The services that have a live layer and a test layer. */
export type Base = Environment | Files | Processes

/** What every program may use. */
export type Core = Base | Git.Git | State.State | Settings.Settings

/** What a program may use while it works for a session. */
export type InSession = Core | Session | SessionUi

/** The services that are made from the base. */
const derived: Effect.Effect<Context.Context<Exclude<Core, Base>>, never, Base> = Effect.gen(function* () {
  const git = yield* Git.make
  const settings = yield* Effect.provideService(Settings.make((yield* Environment).cwd), Git.Git, git)
  return Context.make(Git.Git, git).pipe(
    Context.add(State.State, yield* State.make),
    Context.add(Settings.Settings, settings),
  )
})

export const over = (base: Layer.Layer<Base>): Layer.Layer<Core> =>
  Layer.provideMerge(Layer.effectContext(derived), base)
