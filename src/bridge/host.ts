/** The host's calls, as closures over `$`. Each call belongs to the hook that is running when it is made. */
import type { Child, ChildPiece, On } from "claude-code"
import { detach } from "./detach.ts"
import type { HostMethods } from "./protocol.d.ts"
import { trackTurns } from "./turns.ts"

type Methods = {
  [Name in keyof HostMethods]: (
    params: HostMethods[Name][0],
    signal: AbortSignal,
  ) => Promise<HostMethods[Name][1] | void>
}

export type Argv = ReadonlyArray<string>

export interface Host {
  /** What the engine may ask for. */
  readonly methods: Methods
  readonly turns: ReturnType<typeof trackTurns>
  /** Runs `work` outside any hook, so that Esc does not abort its calls. A delay of 0 sets no timer. */
  readonly after: (ms: number, work: () => void) => void
  readonly report: (text: string) => void
  /** Gives the host's reason if it refuses. */
  readonly saveProfile: (profile: string) => Promise<string | undefined>
  /** Writes the file that the engine has named with `exitNote`, if any. */
  readonly writeExitNote: () => Promise<unknown>
  readonly root: string
  /** Whether it is certain that no mod comes before this one. Such a mod, as managed settings bring, can keep events from it. */
  readonly isFirstMod: boolean
  /** The Node that `watchdeck install` ran on and its options, if any. A version manager may put an old one on the PATH. */
  readonly findNode: () => Promise<Argv>
  readonly open: (argv: Argv) => Promise<Child>
  readonly read: (token: Child) => Promise<ChildPiece>
  readonly send: (token: Child, text: string) => Promise<void>
  readonly kill: (token: Child) => Promise<void>
  /** The variables that command hooks get. Unless this is the first mod, the first call also runs `markLoaded`. */
  readonly hookVariables: () => Promise<Record<string, string>>
  /** Sets WATCHDECK_MOD for command hooks. Call it only where needed, since the host then starts each shell more slowly. */
  readonly markLoaded: () => Promise<unknown>
}

export const PROFILE_ROW = "watchdeck.strictness"

/** `watchdeck install` records this option after the path of a Node that starts faster with it. */
const START_OPTION = "--min-semi-space-size=4"

export let host: Host

/** Remembers the first result. After a failure, the next call tries again. */
function once<A>(work: () => Promise<A>): () => Promise<A> {
  let result: Promise<A> | undefined
  return () => (result ??= work().catch((error) => ((result = undefined), Promise.reject(error))))
}

// `$.watchdeck` and `$.so` only declare their calls here. The hooks in api.ts answer them.
const unanswered = (): Promise<never> => Promise.reject(new Error("watchdeck did not answer"))

/** `onReady` runs at the earliest moment, which comes before any SessionStart command hook. */
export function captureHost(on: On, onReady: () => void): void {
  on("engine.create", async (_, e, next) => {
    const $ = await next(e)
    const hookEnv = once(() => $.process.hookEnv())
    // A nested Claude Code inherits the variables, so their value names the process that they are true for.
    const markLoaded = once(async () => $.env.set("WATCHDECK_MOD", (await hookEnv()).CLAUDE_PID))
    // At a reload the list has just the changed mods and none of the built-in ones, so the order is unknown.
    const isFirstMod = e.plugins[0] === $.plugin.name && e.plugins.some((name) => name.startsWith("cc-plugin-"))
    const hookVariables = isFirstMod ? hookEnv : () => markLoaded().then(hookEnv)
    const findNode = once(async () => {
      // The installed copy lies in the data folder, so finding that takes no call.
      const data =
        /^(.*)\/watchdeck\/marketplace\/plugin$/.exec($.plugin.root)?.[1] ??
        ((await $.env.get("XDG_DATA_HOME")) ||
          `${(await $.env.get("HOME")) || (await $.env.get("USERPROFILE"))}/.local/share`)
      const text = await $.fs.read(`${data}/watchdeck/node`).catch(() => "node")
      const node = text.replace(/\n.*/s, "").trim()
      // Without an upper limit beside that option, the engine would need more memory.
      return text.includes(START_OPTION) ? [node, START_OPTION, "--max-semi-space-size=4"] : [node]
    })
    const turns = trackTurns(
      {
        session: () => $.session.id(),
        status: async () => (await $.session.info()).state?.status,
        submit: async (text, joins) => (await detach(() => $.prompt.submit({ text, asUser: true, wait: !joins }))).drop,
        abort: (turnId) => $.turn.abort({ turnId }),
        stopTask: (task_id) => $.tool.call({ tool: "TaskStop", task_id }),
        sleep: (ms) => new Promise((resolve) => host.after(ms, resolve)),
      },
      `${Date.now()}`,
    )
    let exitNote: HostMethods["exitNote"][0] | undefined
    const methods: Methods = {
      ...turns.methods,
      tell: async (text) =>
        (await $.session.append({ message: { type: "user", content: [{ type: "text", text }] } })).deny,
      exit: async () => void (await $.command.run({ command: "exit" })),
      exitNote: async (note) => void (exitNote = note),
      variables: hookVariables,
      session: async () => {
        const calls = [
          $.session.id(),
          $.session.cwd(),
          $.session.root(),
          $.session.info(),
          $.session.surfaces(),
        ] as const
        const [id, cwd, project, info, surfaces] = await Promise.all(calls)
        return {
          id,
          cwd,
          project,
          transcript: info.transcriptPath,
          isIdle: info.state?.status === "idle",
          isAttended: surfaces.length > 0,
        }
      },
      usage: ({ withBreakdown }) => $.session.usage(withBreakdown ? { breakdown: "summary" } : {}),
      model: () => $.session.model(),
      // Unlike $.ui.ask, this form takes a signal, so a deadline can close the dialog.
      ask: async (question, signal) => {
        const input = { questions: [{ ...question, multiSelect: false }] }
        const { result, deny } = await $.agent.call({ tool: "AskUserQuestion", input }, { signal })
        const answers = (result as { answers?: Record<string, string> } | undefined)?.answers
        return { label: answers?.[question.question] ?? null, deny: deny ?? null }
      },
      toast: async (text) => $.ui.toast(text, { timeoutMs: 8000 }),
      redraw: async () => $.ui.invalidate("ui.render"),
      fork: (prompt, signal) => $.model.fork({ prompt }, { signal }),
      complete: (request, signal) => $.model.complete({ ...request, maxTokens: 8000 }, { signal }),
      draft: async () => (await $.prompt.read()).text,
      clear: async () => (await $.session.load({ messages: [] })).skip,
      submit: async (text) => void (await $.prompt.submit({ text })),
    }
    host = {
      methods,
      turns,
      root: $.plugin.root,
      isFirstMod,
      after: (ms, work) => void detach(() => (ms > 0 ? $.clock.after(ms, work) : work())),
      report: (text) => $.ui.log(text),
      saveProfile: async (value) => (await $.config.set({ key: PROFILE_ROW, value })).deny,
      writeExitNote: async () => exitNote && $.fs.write(exitNote.path, exitNote.text).catch(() => {}),
      findNode,
      // Not in the project, whose folder may be removed or may select another Node.
      open: async (argv) => (await $.process.open({ argv, cwd: "/" })).token,
      read: (token) => $.process.read({ token }),
      send: (token, text) => detach(() => $.process.send({ token, text })),
      kill: (token) => $.process.signal({ token, signal: "SIGKILL" }).catch(() => {}),
      hookVariables,
      markLoaded,
    }
    onReady()
    // `so` comes first, so that so-hud's own `$.so` stays if it is loaded too. Replacing it would unload this mod.
    return {
      so: {
        version: async () => 1,
        snapshot: () => unanswered(),
        beacons: () => unanswered(),
        profile: () => unanswered(),
      },
      ...($ as object),
      watchdeck: {
        version: async () => 1,
        snapshot: () => unanswered(),
        beacons: () => unanswered(),
        profile: () => unanswered(),
      },
    }
  })
}
