/** What Claude Code writes to a command hook, and what it means. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as Path from "../base/Path.ts"
import type { Variables } from "../base/System.ts"
import * as Text from "../base/Text.ts"
import { type Identity, SessionId } from "./Identity.ts"
import type { Call, SessionEvent } from "./Protocol.ts"

/** More than the longest command that the gate reads, and than any tool result that Claude Code passes whole. */
export const MAX_BYTES = 128 * 1024 * 1024

const optionalText = Schema.optional(Schema.NullOr(Schema.String))

const HookPayload = Schema.Struct({
  hook_event_name: Schema.String,
  session_id: SessionId,
  cwd: Schema.String,
  transcript_path: optionalText,
  agent_id: optionalText,
  agent_type: optionalText,
  source: optionalText,
  reason: optionalText,
  prompt: optionalText,
  last_assistant_message: optionalText,
  tool_name: optionalText,
  tool_use_id: optionalText,
  tool_input: Schema.optional(Schema.Unknown),
  tool_response: Schema.optional(Schema.Unknown),
  permission_suggestions: Schema.optional(Schema.Unknown),
  error: Schema.optional(Schema.Unknown),
  background_tasks: Schema.optional(Schema.Unknown),
  context_window: Schema.optional(Schema.Unknown),
})
export type HookPayload = typeof HookPayload.Type

export const decode = (text: string): Result.Result<HookPayload, string> =>
  Json.parse(text).pipe(
    // The parser's own message quotes the input, which may hold a secret.
    Result.mapError(() => (text.trim() === "" ? "it is empty" : "it is not valid JSON")),
    Result.flatMap((json) =>
      Result.mapError(Schema.decodeUnknownResult(HookPayload)(json), ({ message }) =>
        Text.clip(Text.plain(message), 200),
      ),
    ),
    Result.filterOrFail(
      (payload) =>
        payload.hook_event_name !== "PreToolUse" || (Boolean(payload.tool_name) && payload.tool_input !== undefined),
      () => "it names no tool_name or no tool_input",
    ),
  )

export const identity = (payload: HookPayload, variables: Variables): Identity => ({
  id: payload.session_id,
  cwd: Path.normalise(payload.cwd),
  project: Path.resolve(payload.cwd, variables.CLAUDE_PROJECT_DIR || "."),
  transcript: payload.transcript_path ?? undefined,
  driver: "classic",
})

/** If Claude Code does not say, a person is assumed to be there, which is safer: the call is then asked about. */
export const isAttended = ({ CLAUDE_CODE_SESSION_ATTENDED: attended, CLAUDE_CODE_ENTRYPOINT }: Variables): boolean =>
  attended ? attended !== "0" : CLAUDE_CODE_ENTRYPOINT !== "sdk-cli"

export const call = (payload: HookPayload): Call => ({
  id: payload.tool_use_id ?? "",
  tool: payload.tool_name ?? "",
  input: payload.tool_input,
  agent: payload.agent_id ?? undefined,
})

/** Other background tasks, such as a server, may never end. */
const subagents = ({ background_tasks: tasks }: HookPayload): ReadonlyArray<string> | undefined =>
  Array.isArray(tasks)
    ? tasks
        .filter((task) => Json.at(task, ["type"]) === "subagent" && Json.at(task, ["status"]) === "running")
        .map((task) => String(Json.at(task, ["id"])))
    : undefined

export const event = (payload: HookPayload): SessionEvent | undefined => {
  const agent = payload.agent_id ?? ""
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { _tag: "Started", source: payload.source ?? "startup" }
    case "UserPromptSubmit":
      return { _tag: "Prompted", text: payload.prompt ?? "" }
    case "PreToolUse":
      return { _tag: "ToolStarted", call: call(payload) }
    case "PostToolUse":
      return { _tag: "ToolEnded", call: call(payload), isFailure: false, result: payload.tool_response }
    case "PostToolUseFailure":
      return { _tag: "ToolEnded", call: call(payload), isFailure: true, result: payload.error }
    case "SubagentStart":
      return { _tag: "SubagentStarted", agent }
    // A compaction reports the stop of an agent that has no type and never started.
    case "SubagentStop":
      return payload.agent_type ? { _tag: "SubagentStopped", agent } : undefined
    case "PreCompact":
      return { _tag: "Compacting" }
    case "Stop":
      return {
        _tag: "TurnEnded",
        outcome: "answered",
        reply: payload.last_assistant_message ?? undefined,
        subagents: subagents(payload),
      }
    case "StopFailure":
      return {
        _tag: "TurnEnded",
        outcome: "failed",
        failure: payload.last_assistant_message || (typeof payload.error === "string" ? payload.error : undefined),
      }
    case "SessionEnd":
      return { _tag: "Ended", reason: payload.reason ?? "other" }
    default:
      return undefined
  }
}

/** The size of the main thread's context window, if the payload has it. PreToolUse leaves this to the next hook. */
export const capacity = ({ hook_event_name: name, agent_id, context_window }: HookPayload): number | undefined => {
  if (name === "PreToolUse" || name === "SessionEnd" || agent_id) return undefined
  const size = Json.at(context_window, ["context_window_size"])
  return typeof size === "number" && Number.isInteger(size) && size > 0 ? size : undefined
}
