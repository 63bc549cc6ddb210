/** Keeps the secrets of a mentioned file from the model where masking its row, as guard.ts does, is not enough. */
import type { On } from "claude-code"
import { causeOf, requestTwice, tryRequest } from "./engine.ts"
import { withheld } from "./guard.ts"
import { host } from "./host.ts"

/** The shield does not mask pictures and PDFs. */
const NOT_MEDIA = /(?<!\.(png|jpe?g|gif|webp|pdf))$/i

const linesOf = (json: unknown): ReadonlyArray<string> => JSON.stringify(json).slice(1, -1).split("\\n")

const notAttached = (path: string) => ({
  type: null,
  context: [`watchdeck did not attach ${path}, because it may hold a secret. Read it with the Read tool.`],
})

export function mentions(on: On): void {
  // The host ignores a change to the row of a file that has a picture, such as a notebook with a plot.
  on("prompt.attachment", { type: "file" }, async ($, e, next) => {
    const { text } = await next(e)
    const masked = await requestTwice("mask", text).catch(async (error) => {
      // After a resume, the host raises the earlier files again. To withhold one would erase it, and hide nothing.
      const known = new Set(linesOf(await $.session.messages({ as: "api", agentId: e.agentId })))
      return linesOf(text).every((line) => known.has(line)) ? null : withheld(causeOf(error))
    })
    return { text: (masked as string | null) ?? text }
  }).catch(() => ({ text: withheld() }))

  // Managed settings keep a mod from seeing attachments at all, but not from masking the result of the Read tool.
  on("prompt.mention", { path: NOT_MEDIA }, async ($, e, next) => {
    if (host.isFirstMod || !(await $.fs.exists(e.path))) return next(e)
    // A file in UTF-16 arrives with a zero beside each letter.
    const isClean = await tryRequest("isClean", (await $.fs.read(e.path)).replaceAll("\0", ""))
    return isClean ? next(e) : notAttached(e.path)
  }).catch((_$, e) => notAttached(e.path))
}
