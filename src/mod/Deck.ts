import type { DeckApi } from "../../plugin/contract/Deck.ts"
import type { Runtime } from "./Runtime.ts"

export const make = (_runtime: Runtime): DeckApi => ({})
