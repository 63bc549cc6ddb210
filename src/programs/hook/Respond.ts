/** A classic hook, from its payload to its reply. */
import * as Effect from "effect/Effect"
import * as HookPayload from "../../domain/host/HookPayload.ts"
import type { HookReply } from "../../domain/host/HookReply.ts"
import type { InSession } from "../../services/Core.ts"
import { Outbox } from "../../services/Outbox.ts"
import * as Permission from "../deck/Permission.ts"
import * as Observe from "../session/Observe.ts"

const act = Effect.fnUntraced(function* (
  payload: HookPayload.HookPayload,
): Effect.fn.Return<HookReply["specific"], never, InSession> {
  const event = HookPayload.event(payload)
  if (event !== undefined) yield* Observe.observe(event)
  if (payload.hook_event_name !== "PermissionRequest") return {}
  const decision = yield* Permission.decide(HookPayload.call(payload))
  return decision === undefined ? {} : { decision }
})

export const respond = Effect.fnUntraced(function* (
  payload: HookPayload.HookPayload,
): Effect.fn.Return<HookReply, never, InSession | Outbox> {
  const specific = yield* act(payload)
  const outbox = yield* Outbox
  return {
    event: payload.hook_event_name,
    specific,
    forOwner: yield* outbox.take("owner"),
    forModel: yield* outbox.take("model"),
  }
})
