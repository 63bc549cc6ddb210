/** What the bundled core offers to the hook files. This folder holds types only, and both sides are checked against it. */
import type { PublicApi } from "./Api.ts"
import type { CarryApi } from "./Carry.ts"
import type { DeckApi } from "./Deck.ts"
import type { GuardApi } from "./Guard.ts"
import type { HudApi } from "./Hud.ts"
import type { Port } from "./Port.ts"
import type { SessionApi } from "./Session.ts"

export interface App {
  readonly api: PublicApi
  readonly session: SessionApi
  readonly guard: GuardApi
  readonly hud: HudApi
  readonly deck: DeckApi
  readonly carry: CarryApi
}

export type Start = (port: Port) => App
