/** What a classic hook does once a tool call has run. */
import * as Effect from "effect/Effect"
import * as HookReply from "../domain/claude/HookReply.ts"
import type { Call } from "../domain/claude/Protocol.ts"
import * as Redact from "../programs/guard/Redact.ts"
import * as NodeByteFiles from "../services/node/ByteFiles.ts"

export { reportLeak } from "../programs/guard/Redact.ts"
export { deliver } from "../programs/steering/HookDelivery.ts"

export const mask = (call: Call, response: unknown) =>
  Effect.map(Effect.provide(Redact.result(response), NodeByteFiles.layer), (output) =>
    output === undefined ? {} : HookReply.output(call.tool, output),
  )
