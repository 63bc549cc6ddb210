/** A classic hook, from its payload to its reply. */
import * as Effect from "effect/Effect"
import * as System from "../domain/base/System.ts"
import * as HookPayload from "../domain/claude/HookPayload.ts"
import * as HookReply from "../domain/claude/HookReply.ts"
import type { Call } from "../domain/claude/Protocol.ts"
import * as GuardMessages from "../domain/guard/GuardMessages.ts"
import * as Refusal from "../domain/guard/Refusal.ts"
import * as Ruling from "../domain/guard/Ruling.ts"
import * as AllFeatures from "../features/AllFeatures.ts"
import * as Permission from "../programs/approvals/Permission.ts"
import * as Check from "../programs/guard/Check.ts"
import * as Hold from "../programs/guard/Hold.ts"
import * as Redact from "../programs/guard/Redact.ts"
import * as SlashCommands from "../programs/handoff/SlashCommands.ts"
import * as OwnAlerts from "../programs/notify/OwnAlerts.ts"
import * as CollectorSchedule from "../programs/orchestrator/CollectorSchedule.ts"
import * as Features from "../programs/sessions/Features.ts"
import * as MissedFailure from "../programs/sessions/MissedFailure.ts"
import * as OwnBeacon from "../programs/sessions/OwnBeacon.ts"
import type { Snapshots } from "../programs/snapshots/Snapshots.ts"
import * as UndoCommand from "../programs/snapshots/UndoCommand.ts"
import * as ContextMeter from "../programs/status-line/ContextMeter.ts"
import * as ContextMonitor from "../programs/status-line/ContextMonitor.ts"
import * as CostEvents from "../programs/status-line/CostEvents.ts"
import * as HookDelivery from "../programs/steering/HookDelivery.ts"
import { Environment } from "../services/Environment.ts"
import type { Files } from "../services/Files.ts"
import type { Git } from "../services/Git.ts"
import * as NodeByteFiles from "../services/node/ByteFiles.ts"
import { Outbox } from "../services/Outbox.ts"
import type { Processes } from "../services/Processes.ts"
import * as RequestListener from "../services/RequestListener.ts"
import type { Session } from "../services/Session.ts"
import type { SessionUi } from "../services/SessionUi.ts"
import * as Settings from "../services/Settings.ts"
import type { State } from "../services/State.ts"
import type { Watcher } from "../services/Watcher.ts"

type Specific = HookReply.HookReply["specific"]

const FEATURES = AllFeatures.of(ContextMeter.fromTranscript, {
  cost: CostEvents.fromTranscript,
  commands: SlashCommands.observe,
  orchestrator: CollectorSchedule.observe,
})

const guard = Effect.fnUntraced(
  function* (call: Call) {
    const ruling = yield* Check.rule(call)
    if (Ruling.asks(ruling)) return HookReply.permission("ask", yield* Hold.leaveToHostDialog(call, ruling))
    const decision = yield* Hold.decide(call, ruling)
    return decision._tag === "Run" ? {} : HookReply.permission("deny", decision.reason)
  },
  Effect.tapCause((cause) => Effect.logError("The gate failed.", cause)),
  Effect.catchCause(() =>
    Effect.map(Settings.language, (language) => HookReply.permission("deny", Refusal.explain("fault", [], language))),
  ),
)

const terminated = Effect.callback<"terminated">((resume) => {
  process.once("SIGTERM", () => resume(Effect.succeed("terminated")))
})

/** No hook reports a no in the host's dialog, but the host then terminates the hook that waits there. */
const awaitAnswer = Effect.fnUntraced(function* (call: Call & { readonly suggestions: unknown }) {
  const decision = yield* Effect.raceFirst(terminated, Permission.decide(call, Permission.endsInTranscript()))
  const isDeclined = decision === "terminated" || decision?.behavior === "deny"
  // Under managed settings this runs while the mod is loaded, and the mod keeps the beacon.
  if (isDeclined && !System.hasMod((yield* Environment).variables)) yield* OwnBeacon.refuse(call, "declined")
  return decision === undefined || decision === "terminated" ? {} : { decision }
})

const act = (
  payload: HookPayload.HookPayload,
): Effect.Effect<
  Specific,
  never,
  Environment | Files | Git | Processes | Session | SessionUi | Settings.Settings | State | Snapshots | Watcher
> => {
  const call = HookPayload.call(payload)
  switch (payload.hook_event_name) {
    case "PreToolUse":
      return guard(call)
    case "PermissionRequest":
      return awaitAnswer({ ...call, suggestions: payload.permission_suggestions }).pipe(
        Effect.provide(RequestListener.layer(OwnAlerts.ofRequest)),
      )
    case "PostToolUse":
      return Effect.map(Effect.provide(Redact.result(payload.tool_response), NodeByteFiles.layer), (output) =>
        output === undefined ? {} : HookReply.output(call.tool, output),
      )
    case "PostToolUseFailure":
      return Effect.as(Redact.reportLeak(payload.error), {})
    default:
      return Effect.succeed({})
  }
}

export const respond = Effect.fnUntraced(function* (
  payload: HookPayload.HookPayload,
): Effect.fn.Return<
  HookReply.HookReply,
  never,
  Environment | Files | Git | Processes | Session | SessionUi | Settings.Settings | State | Outbox | Snapshots | Watcher
> {
  const event = HookPayload.event(payload)
  const undo = event?._tag === "Prompted" ? UndoCommand.argumentsIn(event.text) : undefined
  if (undo !== undefined)
    return {
      event: payload.hook_event_name,
      specific: {},
      forOwner: [],
      forModel: [],
      block: yield* UndoCommand.run(undo),
    }
  const capacity = HookPayload.capacity(payload)
  if (capacity !== undefined) yield* ContextMonitor.noteCapacity(capacity)
  if (event !== undefined)
    for (const each of [...(yield* MissedFailure.before(event)), event]) yield* Features.observe(each, FEATURES)
  if (event?._tag === "Ended") yield* OwnAlerts.ofLoss
  const sent = yield* HookDelivery.deliver(event)
  if (sent !== undefined) yield* Features.observe({ _tag: "Prompted", text: sent }, FEATURES)
  const specific = yield* act(payload)
  const outbox = yield* Outbox
  return {
    event: payload.hook_event_name,
    specific,
    forOwner: yield* outbox.take("owner"),
    forModel: yield* outbox.take("model"),
    ...(sent !== undefined && { goesOn: true }),
  }
})

/** The gate refuses what it cannot read. Any other hook lets the session go on. */
export const reject = (event: string, cause: string): Effect.Effect<HookReply.HookReply, never, Settings.Settings> =>
  Effect.map(Settings.say(GuardMessages.malformed), (say) => ({
    event,
    specific: event === "PreToolUse" ? HookReply.permission("deny", say(cause)) : {},
    forOwner: [],
    forModel: [],
  }))

/** For the hook that runs where the mod has not loaded: tells the owner and the model if no classic hook acts either. */
export const checkDriver: Effect.Effect<HookReply.HookReply, never, Environment | Session | Settings.Settings | State> =
  Effect.gen(function* () {
    const lines = (yield* OwnBeacon.appears) ? [] : [yield* Settings.say(GuardMessages.unguarded)]
    return { event: "SessionStart", specific: {}, forOwner: lines, forModel: lines }
  })
