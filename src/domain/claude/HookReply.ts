/** What a command hook prints. Claude Code lets the call run if the output is not exactly one JSON object. */
import * as Text from "../base/Text.ts"

export interface HookReply {
  readonly event: string
  readonly specific: Readonly<Record<string, unknown>>
  readonly forOwner: ReadonlyArray<string>
  readonly forModel: ReadonlyArray<string>
  /** Keeps a prompt from the model, and shows this text in place of a reply. */
  readonly block?: string
  /** A Stop hook passes `forModel` on only with this, because that has the model go on. */
  readonly goesOn?: boolean
}

const TAKES_CONTEXT = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure"]

export const permission = (decision: "deny" | "ask", reason: string): HookReply["specific"] => ({
  permissionDecision: decision,
  permissionDecisionReason: reason,
})

export const encode = ({ event, specific, forOwner, forModel, block, goesOn }: HookReply): string => {
  const fields = {
    ...specific,
    ...(forModel.length > 0 &&
      (goesOn || TAKES_CONTEXT.includes(event)) && { additionalContext: forModel.join("\n\n") }),
  }
  return `${JSON.stringify({
    ...(block !== undefined && { decision: "block", reason: Text.visible(block) }),
    ...(forOwner.length > 0 && { systemMessage: forOwner.map(Text.plain).join("\n") }),
    ...(Object.keys(fields).length > 0 && { hookSpecificOutput: { hookEventName: event, ...fields } }),
  })}\n`
}

/** Replaces a tool's result, which must keep the tool's own shape. */
export const output = (tool: string, value: unknown): HookReply["specific"] =>
  tool.startsWith("mcp__") ? { updatedMCPToolOutput: value } : { updatedToolOutput: value }
