import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as Result from "effect/Result"
import * as Colour from "../../domain/base/Colour.ts"
import * as Repaint from "../../domain/deck/tui/Repaint.ts"
import type { Event } from "../../domain/deck/tui/Tui.ts"
import { type Argv, ProcessError } from "../Processes.ts"
import { Screen } from "../Screen.ts"
import * as Keyboard from "./Keyboard.ts"

/** Switches to the alternate screen, hides the cursor, turns wrapping off, and turns bracketed paste and the mouse on. */
const TAKE = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1006h\x1b[2J"
const GIVE_BACK = "\x1b[0m\x1b[?1006l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const

export const isAvailable = (): boolean => process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== "dumb"

/** Runs a program on this process's terminal, and waits for it to end. */
export const runInTerminal = ([program, ...args]: Argv): Effect.Effect<void, ProcessError> =>
  Effect.callback((resume, signal) => {
    const failed = Effect.fail(new ProcessError({ program, reason: "could not run" }))
    process
      .getBuiltinModule("node:child_process")
      // With TMUX set, tmux refuses to attach to another server.
      .spawn(program, args, { stdio: "inherit", env: { ...process.env, TMUX: undefined }, signal })
      .on("error", () => resume(failed))
      .on("exit", (code) => resume(code === 0 ? Effect.void : failed))
  })

const listen = (emitter: NodeJS.EventEmitter, name: string, listener: Parameters<typeof emitter.on>[1]) =>
  Effect.acquireRelease(
    Effect.sync(() => emitter.on(name, listener)),
    () => Effect.sync(() => emitter.off(name, listener)),
  )

export const layer: Layer.Layer<Screen> = Layer.effect(
  Screen,
  Effect.gen(function* () {
    const { stdin, stdout } = process
    const depth = Colour.depth(process.env, true)
    const events = yield* Queue.unbounded<Event>()
    const emit = (event: Event): void => void Queue.offerUnsafe(events, event)
    const size = () => ({ columns: stdout.columns || 80, rows: stdout.rows || 24 })
    /** What the terminal shows, or nothing while another program has it. */
    let shown: ReadonlyArray<string> | undefined

    const startOver = (): void => {
      shown &&= []
      emit({ _tag: "Resized", size: size() })
    }
    // These calls fail on a terminal that was closed, and then there is nothing to restore.
    const switchTo = (isOurs: boolean): void =>
      void Result.try(() => {
        if (isOurs === (shown !== undefined)) return
        shown = isOurs ? [] : undefined
        stdout.write(isOurs ? TAKE : GIVE_BACK)
        stdin.setRawMode(isOurs)[isOurs ? "resume" : "pause"]()
      })
    const giveBack = (): void => switchTo(false)
    const take = Effect.sync(() => switchTo(true))
    const without = <A, E>(work: Effect.Effect<A, E>): Effect.Effect<A, E> =>
      Effect.ensuring(Effect.andThen(Effect.sync(giveBack), work), Effect.andThen(take, Effect.sync(startOver)))

    const close = (): void => emit({ _tag: "Quit" })
    for (const signal of ENDING_SIGNALS) yield* listen(process, signal, close)
    for (const stream of [stdin, stdout]) stream.on("error", close).on("end", close)
    yield* listen(stdin, "keypress", Keyboard.listener(stdin, emit))
    yield* listen(stdout, "resize", startOver)
    // Finalizers do not run after an uncaught exception.
    yield* listen(process, "exit", giveBack)
    yield* Effect.acquireRelease(take, () => Effect.sync(giveBack))

    return {
      size: Effect.sync(size),
      next: Queue.take(events),
      draw: (frame) =>
        Effect.sync(() => {
          if (shown === undefined) return
          const painted = frame.map((line) => Repaint.paint(line, depth))
          const changes = Repaint.changes(shown, painted)
          shown = painted
          if (changes !== "") stdout.write(changes)
        }),
      signal: (sequence) => Effect.sync(() => void stdout.write(sequence)),
      lend: (argv) => without(runInTerminal(argv)),
      suspend: without(Effect.sync(() => void Result.try(() => process.kill(process.pid, "SIGTSTP")))),
    }
  }),
)
