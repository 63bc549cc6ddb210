import type { ApiContentBlock, On } from "claude-code"
import { app } from "./app.ts"

const WITHHELD = "[watchdeck could not check this output for secrets, and withheld it]"

const withhold = (block: ApiContentBlock): ApiContentBlock =>
  block.type === "tool_result" ? { ...block, content: WITHHELD } : { type: "text", text: WITHHELD }

export function shield(on: On): void {
  // Rows without content are left out: each classic hook that steps aside leaves one, and each costs a trip to the mod.
  on(
    "session.append",
    {
      door: ["tool-result", "tool-message", "attachment", "delivery", "command", "note", "hook-context", "prompt"],
      message: { content: { type: /./ } },
    },
    async ($, e, next) => {
      if (e.door === "prompt" && e.origin.kind !== "task-notification") return next(e)
      const content = (await app($).guard.shield(e.message.content)) as ApiContentBlock[] | undefined
      return next(content === undefined ? e : { ...e, message: { ...e.message, content } })
    },
  ).catch((_$, e, next) =>
    next(next.called ? e : { ...e, message: { ...e.message, content: e.message.content.map(withhold) } }),
  )
}
