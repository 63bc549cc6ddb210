/** The model at the start. It is separate from `Update`, so that the first frame need not load the rules. */
import type * as SessionList from "../sessions/SessionList.ts"
import * as Label from "./Label.ts"
import * as Model from "./Model.ts"
import * as RequestQueue from "./RequestQueue.ts"
import * as Selection from "./Selection.ts"

export const from = (surroundings: Model.Surroundings, sessions: SessionList.SessionList): Model.Model => {
  const label = Label.names(sessions.rows)
  const model = RequestQueue.syncCards({
    ...surroundings,
    sessions,
    states: new Map(sessions.rows.map((row) => [row.id, Model.firstState(row, label(row), surroundings.now)])),
    listed: [],
    steadyUntil: 0,
    slippedAt: -Infinity,
    filter: "",
    marked: [],
    drafts: new Map(),
    undelivered: new Map(),
    queued: [],
    written: [],
    suggestions: { typed: "", folders: [] },
    openedAt: surroundings.now,
    cards: [],
    lastSerial: 0,
    vanishedAt: -Infinity,
    log: [],
    answerSearch: { doneUntil: surroundings.now, changedAt: 0, isBusy: false, own: [] },
    isYolo: false,
  })
  const cards = model.cards.map((card) => ({ ...card, stage: "open" as const }))
  return Selection.settle(RequestQueue.settle({ ...model, cards }))
}
