import * as Layer from "effect/Layer"
import * as Config from "./Config.ts"
import type { Environment } from "./Environment.ts"
import type { Files } from "./Files.ts"
import * as Git from "./Git.ts"
import type { Processes } from "./Processes.ts"
import type { Session } from "./Session.ts"
import * as State from "./State.ts"
import type { Surface } from "./Surface.ts"

/** What differs between the mod, Node and the tests. */
export type Base = Environment | Files | Processes

/** What every program may use. */
export type Core = Base | Git.Git | State.State | Config.Config

/** What a program may use that acts for a session. */
export type InSession = Core | Session | Surface

export const over = (base: Layer.Layer<Base>): Layer.Layer<Core> =>
  Config.layer.pipe(Layer.provideMerge(State.layer), Layer.provideMerge(Git.layer), Layer.provideMerge(base))
