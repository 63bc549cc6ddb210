/** Keeps the secrets in a mentioned file from the model, in the cases that `session.append` in guard.ts does not cover. */
import type { On } from "claude-code"
import { causeOf, requestTwice, tryRequest } from "./engine.ts"
import { withheld } from "./guard.ts"
import { host } from "./host.ts"

/** The shield does not mask pictures and PDFs. */
const NOT_MEDIA = /(?<!\.(png|jpe?g|gif|webp|pdf))$/i

const linesOf = (json: unknown): ReadonlyArray<string> => JSON.stringify(json).slice(1, -1).split("\\n")

const notAttached = (path: string) => ({
  type: null,
  context: [
    `watchdeck did not attach ${path}, because it holds a secret or could not be checked. Use the Read tool for it.`,
  ],
})

export function mentions(on: On): void {
  // In `session.append`, the host ignores a change to a file that has a picture, such as a notebook with a plot.
  on("prompt.attachment", { type: "file" }, async ($, e, next) => {
    const { text } = await next(e)
    const masked = await requestTwice("mask", text).catch(async (error) => {
      // After a resume, the host asks about earlier files again. The model has read those, and withholding is permanent.
      const known = new Set(linesOf(await $.session.messages({ as: "api", agentId: e.agentId })))
      return linesOf(text).every((line) => known.has(line)) ? null : withheld(causeOf(error))
    })
    return { text: (masked as string | null) ?? text }
  }).catch(() => ({ text: withheld() }))

  // Under managed settings, a mod can mask a tool's result but no attachment. So a doubtful file is left to the Read tool.
  // Those settings put a mod before this one.
  on("prompt.mention", { path: NOT_MEDIA }, async ($, e, next) => {
    if (host.isFirstMod || !(await $.fs.exists(e.path))) return next(e)
    // A notebook's file has the text of its cells in pieces, which the shield would not recognise.
    if (/\.ipynb$/i.test(e.path)) return notAttached(e.path)
    // A file in UTF-16 arrives with a zero beside each letter.
    const isClean = await tryRequest("isClean", (await $.fs.read(e.path)).replaceAll("\0", ""))
    return isClean ? next(e) : notAttached(e.path)
  }).catch((_$, e) => notAttached(e.path))
}
