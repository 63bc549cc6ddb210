import { type ChildProcess, spawn } from "node:child_process"
import { fstatSync, writeSync } from "node:fs"
import { constants } from "node:os"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as Line from "../../domain/base/Line.ts"
import { type Child, Foreground } from "../Foreground.ts"
import type { ProcessError } from "../Processes.ts"
import { failedStart } from "./Errors.ts"

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const
const GRACE_MS = 10_000
/** Undoes what a killed child leaves on: colours, keyboard modes, mouse, focus and paste reports, the alternate screen. */
const RESET =
  "\x1b[0m\x1b[<u\x1b[>4m\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[?2026l\x1b7\x1b[?1047l\x1b8\x1b[?25h\r\n"

const statusOf = (signal: NodeJS.Signals): number => 128 + constants.signals[signal]

/** Writing to a terminal that has hung up fails, and it does not need to be restored. */
const draw = (sequence: string): void => {
  if (process.stdout.isTTY) Result.try(() => writeSync(1, sequence))
}

const adopt = (child: ChildProcess, pid: number): Child => {
  const exited = new Promise<number>((resolve) =>
    child.once("exit", (code, signal) => {
      if (signal !== null) draw(RESET)
      resolve(signal === null ? (code ?? 1) : statusOf(signal))
    }),
  )
  const exit = Effect.promise(() => exited)
  const send = (signal: NodeJS.Signals) =>
    Effect.andThen(
      Effect.sync(() => child.kill(signal)),
      exit,
    )
  const end = Effect.timeoutOrElse(send("SIGTERM"), { duration: GRACE_MS, orElse: () => send("SIGKILL") })
  return { pid, exit, end: Effect.asVoid(end) }
}

/** Node itself puts the terminal's line settings back when this process exits. */
export const layer: Layer.Layer<Foreground> = Layer.sync(Foreground, () => {
  let current: ChildProcess | undefined
  let dismissal: number | undefined

  // From here on, signals are passed to the child, and the CLI's runtime no longer handles them.
  for (const signal of SIGNALS)
    process.removeAllListeners(signal).on(signal, () => {
      dismissal = statusOf(signal)
      Result.try(() => current?.kill(signal))
    })

  return {
    start: ([program, ...args], { cwd, env }) =>
      Effect.acquireRelease(
        Effect.callback<Child, ProcessError>((resume) => {
          const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio: "inherit" })
          child.on("error", (error) => resume(failedStart(program, cwd, error)))
          current = child
          if (child.pid !== undefined) resume(Effect.succeed(adopt(child, child.pid)))
        }),
        ({ end }) => end,
      ),
    dismissal: Effect.sync(() => dismissal),
    // A terminal's access time moves when its input is read: at most every 8 seconds, and rounded down to one.
    touchedAt: Effect.sync(() =>
      Result.getOrElse(
        Result.try(() => fstatSync(0).atimeMs + 999),
        () => 0,
      ),
    ),
    banner: (text) =>
      Effect.sync(() => {
        const line =
          text === undefined ? "" : `\x1b[7m${Line.take(Line.drawn(` ${text} `), process.stdout.columns || 80)}\x1b[0m`
        draw(`\x1b7\x1b[H\x1b[2K${line}\x1b8`)
      }),
  }
})
