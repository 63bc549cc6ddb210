/** The first model. It stands apart from `Update`, so that the first frame loads neither keys nor rules. */
import * as SessionList from "../sessions/SessionList.ts"
import * as Model from "./Model.ts"
import * as RequestQueue from "./RequestQueue.ts"
import * as Selection from "./Selection.ts"

export const from = (surroundings: Model.Surroundings, roster: SessionList.SessionList): Model.Model => {
  const label = SessionList.namesAmong(roster.rows)
  const traces = new Map(roster.rows.map((row) => [row.id, Model.firstTrace(row, label(row), surroundings.now)]))
  const stocked = RequestQueue.restock({ ...Model.empty(surroundings), roster, traces })
  const cards = stocked.cards.map((card) => ({ ...card, stage: "open" as const }))
  return Selection.settle(RequestQueue.settle({ ...stocked, cards }))
}
