import type { EngineInterface } from "claude-code"
import type { App } from "../contract/App.ts"
import type { Port } from "../contract/Port.ts"
import { start } from "../dist/mod.js"
import { ask } from "./ask.tsx"
import { readVariables } from "./variables.ts"

function port($: EngineInterface): Port {
  return {
    pluginRoot: $.plugin.root,
    variables: () => readVariables($),
    info: () => $.session.info(),
    sessionId: () => $.session.id(),
    cwd: () => $.session.cwd(),
    project: () => $.session.root(),
    surfaces: () => $.session.surfaces(),
    read: (path) => $.fs.read(path),
    readBase64: async (path, offset, length) => (await $.fs.read(path, { as: "bytes", offset, length })).base64,
    stat: (path, resolve) => $.fs.stat(path, { resolve }),
    list: (path) => $.fs.list(path),
    write: (path, text, ifVersion) => $.fs.write(path, text, { ifVersion }),
    rename: (from, to) => $.fs.rename(from, to),
    remove: (path) => $.fs.remove(path),
    run: (argv, init) => $.process.run(argv, init),
    ask: (question, signal) => ask($, question, signal, app($).session),
    toast: (text) => $.ui.toast(text, { timeoutMs: 8000 }),
    redraw: () => $.ui.invalidate("ui.render"),
    after: (ms, work) => void $.clock.after(ms, work),
    meter: {
      usage: (withBreakdown) => $.session.usage(withBreakdown ? { breakdown: "summary" } : {}),
      model: () => $.session.model(),
    },
    carry: {
      fork: (prompt, signal) => $.model.fork({ prompt }, { signal }),
      complete: (model, prompt, signal) => $.model.complete({ model, prompt, maxTokens: 8000 }, { signal }),
      isIdle: async () => (await $.session.info()).state?.status === "idle",
      draft: async () => (await $.prompt.read()).text,
      clear: async () => (await $.session.load({ messages: [] })).skip,
      submit: (text) => $.prompt.submit({ text }),
    },
  }
}

let started: App | undefined

/** The core, started by whichever hook runs first. */
export function app($: EngineInterface): App {
  started ??= start(port($))
  return started
}
