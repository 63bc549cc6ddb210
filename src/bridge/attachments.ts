/**
 * Keeps secrets from the model in what the host attaches to a conversation, such as a mentioned file or a hook's text.
 * In `session.append`, the host would ignore a change to an attachment that has a picture. It is also slower.
 */
import type { ApiMessage, EngineInterface, On } from "claude-code"
import { causeOf, requestTwice, tryRequest } from "./engine.ts"
import { withheld } from "./guard.ts"
import { host } from "./host.ts"
import { isOwnContext } from "./session.ts"

/** Every start brings these attachments. They hold the host's own text, and no file's content or program's output. */
const NOT_THE_HOSTS_OWN =
  /^(?!(date|model|environment|deferred_tools_delta|agent_listing_delta|skill_listing|remote_session_change)$)/

const linesOf = (json: unknown): ReadonlyArray<string> => JSON.stringify(json).slice(1, -1).split("\\n")

function linesSent(messages: ReadonlyArray<ApiMessage> | { readonly deny: string }): ReadonlySet<string> {
  if ("deny" in messages) return new Set()
  // What follows the model's last reply has not been sent yet.
  return new Set(linesOf(messages.slice(0, messages.findLastIndex(({ role }) => role === "assistant") + 1)))
}

/** Each agent's sent lines while they are being fetched. After a resume, all attachments need them at once. */
const sentLines = new Map<string | undefined, Promise<ReadonlySet<string>>>()

/** Whether the model has already been sent every line of this text. */
async function wasSent($: EngineInterface, agentId: string | undefined, text: string): Promise<boolean> {
  const lines = sentLines.get(agentId) ?? $.session.messages({ as: "api", agentId }).then(linesSent)
  sentLines.set(agentId, lines)
  const known = await lines.finally(() => sentLines.delete(agentId))
  return linesOf(text).every((line) => known.has(line))
}

const notAttached = (path: string) => ({
  type: null,
  context: [
    `watchdeck did not attach ${path}, because it holds a secret or could not be checked. Use the Read tool for it.`,
  ],
})

export function attachments(on: On): void {
  on("prompt.attachment", { type: NOT_THE_HOSTS_OWN }, async ($, e, next) => {
    const { text } = await next(e)
    if (text === null || isOwnContext(text)) return { text }
    // After a resume, the host asks about earlier attachments again. A fault must not withhold those, which is permanent.
    if ((await tryRequest("isClean", text)) ?? (await wasSent($, e.agentId, text))) return { text }
    const masked = await requestTwice("mask", text).catch((error) => withheld(causeOf(error)))
    return { text: (masked as string | null) ?? text }
  }).catch(() => ({ text: withheld() }))

  // Under managed settings, a mod can mask a tool's result but no attachment. So a file that may hold a secret is left
  // to the Read tool. Those settings put a mod before this one.
  on("prompt.mention", {}, async (_$, e, next) =>
    host.isFirstMod || (await tryRequest("mayAttach", e.path)) ? next(e) : notAttached(e.path),
  ).catch((_$, e) => notAttached(e.path))
}
