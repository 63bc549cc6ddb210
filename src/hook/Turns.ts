/** The events of a classic hook other than a tool call's start and end. Every feature receives them. */
import * as Effect from "effect/Effect"
import type { SessionEvent } from "../domain/claude/Protocol.ts"
import * as AllFeatures from "../features/AllFeatures.ts"
import * as SlashCommands from "../programs/handoff/SlashCommands.ts"
import * as OwnAlerts from "../programs/notify/OwnAlerts.ts"
import * as CollectorSchedule from "../programs/orchestrator/CollectorSchedule.ts"
import * as Beacons from "../programs/sessions/Beacons.ts"
import * as Features from "../programs/sessions/Features.ts"
import * as MissedFailure from "../programs/sessions/MissedFailure.ts"
import * as UndoCommand from "../programs/snapshots/UndoCommand.ts"
import * as ContextMeter from "../programs/status-line/ContextMeter.ts"
import * as CostEvents from "../programs/status-line/CostEvents.ts"
import * as HookDelivery from "../programs/steering/HookDelivery.ts"

const FEATURES = AllFeatures.of(ContextMeter.fromTranscript, {
  cost: CostEvents.fromTranscript,
  commands: SlashCommands.observe,
  orchestrator: CollectorSchedule.observe,
  sweep: ({ _tag }) => (_tag === "Ended" ? Beacons.sweep : Effect.void),
})

/** If the prompt is the undo command, runs it and gives what to show the user. */
export const runIfUndo = (prompt: string) => {
  const args = UndoCommand.argumentsIn(prompt)
  return args === undefined ? Effect.undefined : UndoCommand.run(args)
}

/** Gives the prompt with which the model goes on after the end of its turn, if there is one. */
export const observe = Effect.fnUntraced(function* (event: SessionEvent) {
  for (const each of [...(yield* MissedFailure.before(event)), event]) yield* Features.observe(each, FEATURES)
  if (event._tag === "Ended") yield* OwnAlerts.ofLoss
  const sent = yield* HookDelivery.deliver(event)
  if (sent !== undefined) yield* Features.observe({ _tag: "Prompted", text: sent }, FEATURES)
  return sent
})
