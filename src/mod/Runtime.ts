/** Runs programs inside Claude Code. */
import * as Effect from "effect/Effect"
import * as ManagedRuntime from "effect/ManagedRuntime"
import type { Port } from "../../plugin/contract/Port.ts"
import type { SessionEvent } from "../../plugin/contract/Session.ts"
import type { Listener } from "../programs/session/Listener.ts"
import * as ModLayer from "../services/mod/Layer.ts"

export type Program<A> = Effect.Effect<A, never, ModLayer.InMod>

export interface Runtime {
  /** Runs within the calling hook: it spends that hook's time, and Esc aborts its host calls. */
  readonly run: <A>(program: Program<A>, signal?: AbortSignal) => Promise<A>
  /** Runs outside any hook, after a delay. For clean-up and background work. */
  readonly later: (program: Program<unknown>, delayMs?: number) => void
  /** Runs the program after each of these events. An event can be heard inside a hook, and the program outlives it. */
  readonly after: (events: ReadonlyArray<SessionEvent["_tag"]>, program: Program<unknown>) => void
  /** Listeners that only the mod has. They hear an event after the shared ones. */
  readonly listeners: Array<Listener>
}

export const make = (port: Port): Runtime => {
  const runtime = ManagedRuntime.make(ModLayer.make(port))
  const listeners: Array<Listener> = []
  const later: Runtime["later"] = (program, delayMs = 0) => port.after(delayMs, () => void runtime.runFork(program))
  return {
    run: (program, signal) => runtime.runPromise(program, { signal }),
    later,
    after: (events, program) =>
      void listeners.push(({ _tag }) => (events.includes(_tag) ? Effect.sync(() => later(program)) : Effect.void)),
    listeners,
  }
}
