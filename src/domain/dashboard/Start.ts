/** The first model. It stands apart from `Update`, so that the first frame loads neither keys nor rules. */
import * as Name from "../deck/Name.ts"
import type { Roster } from "../deck/Roster.ts"
import * as Model from "./Model.ts"
import * as Queue from "./Queue.ts"
import * as Sessions from "./Sessions.ts"

export const from = (surroundings: Model.Surroundings, roster: Roster): Model.Model => {
  const label = Name.among(roster.rows)
  const traces = new Map(roster.rows.map((row) => [row.id, Model.firstTrace(row, label(row), surroundings.now)]))
  const stocked = Queue.restock({ ...Model.empty(surroundings), roster, traces })
  const cards = stocked.cards.map((card) => ({ ...card, stage: "open" as const }))
  return Sessions.settle(Queue.settle({ ...stocked, cards }))
}
