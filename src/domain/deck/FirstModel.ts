/** The model at the start. It is separate from `Update`, so that the first frame need not load the rules. */
import * as SessionList from "../sessions/SessionList.ts"
import * as Model from "./Model.ts"
import * as RequestQueue from "./RequestQueue.ts"
import * as Selection from "./Selection.ts"

export const from = (surroundings: Model.Surroundings, sessions: SessionList.SessionList): Model.Model => {
  const label = SessionList.namesAmong(sessions.rows)
  const model = RequestQueue.syncCards({
    ...surroundings,
    sessions,
    states: new Map(sessions.rows.map((row) => [row.id, Model.firstState(row, label(row), surroundings.now)])),
    listed: [],
    steadyUntil: 0,
    filter: "",
    cards: [],
    lastSerial: 0,
    vanishedAt: -Infinity,
    log: [],
    isYolo: false,
  })
  const cards = model.cards.map((card) => ({ ...card, stage: "open" as const }))
  return Selection.settle(RequestQueue.settle({ ...model, cards }))
}
