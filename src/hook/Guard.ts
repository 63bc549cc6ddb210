/** The gate's answer to a call on classic hooks. */
import * as Effect from "effect/Effect"
import * as HookReply from "../domain/claude/HookReply.ts"
import type { Call } from "../domain/claude/Protocol.ts"
import * as Ruling from "../domain/guard/Ruling.ts"
import * as Check from "../programs/guard/Check.ts"
import * as Hold from "../programs/guard/Hold.ts"

export const decide = Effect.fnUntraced(function* (call: Call) {
  const ruling = yield* Check.rule(call)
  if (Ruling.asks(ruling)) return HookReply.permission("ask", yield* Hold.leaveToHostDialog(call, ruling))
  const decision = yield* Hold.decide(call, ruling)
  return decision._tag === "Run" ? {} : HookReply.permission("deny", decision.reason)
})
