/** A classic hook, from its payload to its reply. */
import * as Effect from "effect/Effect"
import * as Refusal from "../../domain/guard/Refusal.ts"
import * as Ruling from "../../domain/guard/Ruling.ts"
import * as HookPayload from "../../domain/host/HookPayload.ts"
import * as HookReply from "../../domain/host/HookReply.ts"
import * as Say from "../../domain/messages/Guard.ts"
import type { Call } from "../../domain/session/Event.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import { Outbox } from "../../services/Outbox.ts"
import * as Permission from "../deck/Permission.ts"
import * as Transcript from "../deck/Transcript.ts"
import * as Check from "../guard/Check.ts"
import * as Held from "../guard/Held.ts"
import * as Hold from "../guard/Hold.ts"
import * as SlashCommands from "../handoff/Classic.ts"
import * as Classic from "../hud/Classic.ts"
import * as Monitor from "../hud/Monitor.ts"
import * as Orchestrator from "../orchestrator/Schedule.ts"
import * as Observe from "../session/Observe.ts"
import * as Redact from "../shield/Redact.ts"
import * as OwnBeacon from "../beacon/Own.ts"
import type { Watcher } from "../../services/Watcher.ts"

type Specific = HookReply.HookReply["specific"]

const FEATURES = Observe.features(Classic.measure, {
  commands: SlashCommands.observe,
  orchestrator: Orchestrator.observe,
})

const guard = Effect.fnUntraced(
  function* (call: Call) {
    const ruling = yield* Check.rule(call)
    if (Ruling.asks(ruling)) return HookReply.permission("ask", yield* Held.begin(call, ruling))
    const decision = yield* Hold.hold(call, ruling)
    return decision._tag === "Run" ? {} : HookReply.permission("deny", decision.reason)
  },
  Effect.tapCause((cause) => Effect.logError("The gate failed.", cause)),
  Effect.catchCause(() =>
    Effect.map(Config.language, (language) => HookReply.permission("deny", Refusal.explain("fault", [], language))),
  ),
)

const act = (payload: HookPayload.HookPayload): Effect.Effect<Specific, never, InSession | Watcher> => {
  const call = HookPayload.call(payload)
  switch (payload.hook_event_name) {
    case "PreToolUse":
      return guard(call)
    case "PermissionRequest":
      return Effect.map(Permission.decide(call, Transcript.witness()), (decision) =>
        decision === undefined ? {} : { decision },
      )
    case "PostToolUse":
      return Effect.map(Redact.result(payload.tool_response), (output) =>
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
): Effect.fn.Return<HookReply.HookReply, never, InSession | Outbox | Watcher> {
  const event = HookPayload.event(payload)
  const capacity = HookPayload.capacity(payload)
  if (capacity !== undefined) yield* Monitor.noteCapacity(capacity)
  if (event !== undefined) yield* Observe.observe(event, FEATURES)
  const specific = yield* act(payload)
  const outbox = yield* Outbox
  return {
    event: payload.hook_event_name,
    specific,
    forOwner: yield* outbox.take("owner"),
    forModel: yield* outbox.take("model"),
  }
})

/** The gate refuses what it cannot read. Any other hook lets the session go on. */
export const reject = (event: string, cause: string): Effect.Effect<HookReply.HookReply, never, Config.Config> =>
  Effect.map(Config.say(Say.malformed), (say) => ({
    event,
    specific: event === "PreToolUse" ? HookReply.permission("deny", say(cause)) : {},
    forOwner: [],
    forModel: [],
  }))

/** For the hook that runs where the mod has not loaded: tells the owner and the model if no classic hook acts either. */
export const checkDriver: Effect.Effect<HookReply.HookReply, never, InSession> = Effect.gen(function* () {
  const lines = (yield* OwnBeacon.appears) ? [] : [yield* Config.say(Say.unguarded)]
  return { event: "SessionStart", specific: {}, forOwner: lines, forModel: lines }
})
