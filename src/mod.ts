/** The mod's core. The hook files in plugin/hooks call it, and hand it the host as a port. */
import type { Start } from "../plugin/contract/App.ts"
import * as Api from "./mod/Api.ts"
import * as Carry from "./mod/Carry.ts"
import * as Deck from "./mod/Deck.ts"
import * as Guard from "./mod/Guard.ts"
import * as Hud from "./mod/Hud.ts"
import * as Orchestrator from "./mod/Orchestrator.ts"
import * as Runtime from "./mod/Runtime.ts"
import * as Session from "./mod/Session.ts"

export const start: Start = (port) => {
  const runtime = Runtime.make(port)
  Orchestrator.poll(runtime)
  return {
    api: Api.make(runtime),
    session: Session.make(runtime, port.meter),
    guard: Guard.make(runtime),
    hud: Hud.make(runtime, port.meter),
    deck: Deck.make(runtime),
    carry: Carry.make(runtime, port.carry),
  }
}
