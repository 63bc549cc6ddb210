/** A classic hook, from its payload to its reply. */
import * as Effect from "effect/Effect"
import * as HookPayload from "../domain/claude/HookPayload.ts"
import * as HookReply from "../domain/claude/HookReply.ts"
import type { Call, SessionEvent } from "../domain/claude/Protocol.ts"
import * as GuardMessages from "../domain/guard/GuardMessages.ts"
import * as Refusal from "../domain/guard/Refusal.ts"
import * as CallFeatures from "../features/CallFeatures.ts"
import * as CollectorSchedule from "../programs/orchestrator/CollectorSchedule.ts"
import * as Features from "../programs/sessions/Features.ts"
import * as OwnBeacon from "../programs/sessions/OwnBeacon.ts"
import type { Snapshots } from "../programs/snapshots/Snapshots.ts"
import * as ContextMeter from "../programs/status-line/ContextMeter.ts"
import * as ContextMonitor from "../programs/status-line/ContextMonitor.ts"
import type { Environment } from "../services/Environment.ts"
import type { Files } from "../services/Files.ts"
import type { Git } from "../services/Git.ts"
import { Outbox } from "../services/Outbox.ts"
import type { Processes } from "../services/Processes.ts"
import type { Session } from "../services/Session.ts"
import type { SessionUi } from "../services/SessionUi.ts"
import * as Settings from "../services/Settings.ts"
import type { State } from "../services/State.ts"
import type { Watcher } from "../services/Watcher.ts"

type Specific = HookReply.HookReply["specific"]

// Each of these is a part of the bundle, which a hook for another event neither compiles nor evaluates.
const loadGuard = Effect.promise(() => import("./Guard.ts"))
const loadCallEnd = Effect.promise(() => import("./CallEnd.ts"))
const loadPermission = Effect.promise(() => import("./AwaitAnswer.ts"))
const loadTurns = Effect.promise(() => import("./Turns.ts"))

const CALL_FEATURES = CallFeatures.of(ContextMeter.fromTranscript, { orchestrator: CollectorSchedule.observe })

const guard = (call: Call) =>
  Effect.flatMap(loadGuard, ({ decide }) => decide(call)).pipe(
    Effect.tapCause((cause) => Effect.logError("The gate failed.", cause)),
    Effect.catchCause(() =>
      Effect.map(Settings.language, (language) => HookReply.permission("deny", Refusal.explain("fault", [], language))),
    ),
  )

/** Gives the prompt with which the model goes on, if there is one. */
const observe = Effect.fnUntraced(function* (event: SessionEvent) {
  if (!CallFeatures.suffice(event)) return yield* (yield* loadTurns).observe(event)
  yield* Features.observe(event, CALL_FEATURES)
  return event._tag === "ToolEnded" ? yield* (yield* loadCallEnd).deliver(event) : undefined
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
      return Effect.flatMap(loadPermission, ({ run }) => run({ ...call, suggestions: payload.permission_suggestions }))
    case "PostToolUse":
      return Effect.flatMap(loadCallEnd, ({ mask }) => mask(call, payload.tool_response))
    case "PostToolUseFailure":
      return Effect.flatMap(loadCallEnd, ({ reportLeak }) => Effect.as(reportLeak(payload.error), {}))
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
  const block = event?._tag === "Prompted" ? yield* (yield* loadTurns).runIfUndo(event.text) : undefined
  if (block !== undefined) return { event: payload.hook_event_name, specific: {}, forOwner: [], forModel: [], block }
  const capacity = HookPayload.capacity(payload)
  if (capacity !== undefined) yield* ContextMonitor.noteCapacity(capacity)
  const sent = event && (yield* observe(event))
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
