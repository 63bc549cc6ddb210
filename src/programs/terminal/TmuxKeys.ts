/** Answers a dialog that no hook can answer, by sending one key to the session's tmux pane. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schedule from "effect/Schedule"
import type { Answer } from "../../domain/approvals/Answer.ts"
import * as Outcome from "../../domain/approvals/Outcome.ts"
import * as Request from "../../domain/sessions/Request.ts"
import type * as SessionList from "../../domain/sessions/SessionList.ts"
import * as Keystroke from "../../domain/terminal/Keystroke.ts"
import * as Tmux from "../../domain/terminal/Tmux.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files, FileError } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { PaneKeys } from "../../services/PaneKeys.ts"
import type { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as SessionFiles from "../claude/SessionFiles.ts"
import * as RequestFiles from "../sessions/RequestFiles.ts"
import * as TerminalCommand from "./TerminalCommand.ts"

const TMUX_MS = 2000
const POLL_MS = 50
const POLLS = 30
/** Twice the longest time that two calls of tmux and one `poll` can take. */
const LOCK_MS = 2 * (2 * TMUX_MS + POLLS * POLL_MS)

const poll = <R>(isSo: Effect.Effect<boolean, never, R>): Effect.Effect<boolean, never, R> =>
  Effect.repeat(isSo, { until: (result) => result, schedule: Schedule.spaced(POLL_MS), times: POLLS })

const send = Effect.fnUntraced(function* (
  row: SessionList.Row,
  request: Request.Request,
  answer: Answer,
): Effect.fn.Return<Outcome.Outcome, FileError, Environment | Files | Processes | State> {
  const server = Tmux.serverOf(row.terminal)
  const { TMUX_PANE: pane = "" } = row.terminal
  if (server === undefined || !/^%\d+$/.test(pane)) return Outcome.refused("no-pane")
  const key = Keystroke.of(request, answer)
  if (key === undefined) return Outcome.refused("unsure-dialog")

  const tmux = (...args: ReadonlyArray<string>) =>
    TerminalCommand.tmux(server.socket, ...args).pipe(
      Effect.timeout(TMUX_MS),
      Effect.map((stdout) => stdout.trim()),
      Log.orElseQuietly("tmux did not answer.", undefined),
    )
  const isReady = Effect.zipWith(SessionFiles.read(row), Clock.currentTimeMillis, (host, now) =>
    Keystroke.isReady(request, host, now),
  )
  const press = Effect.gen(function* () {
    const facts = yield* tmux("display-message", "-p", "-t", pane, Keystroke.PANE_FORMAT)
    if (facts !== Keystroke.expectedPane(server, row.terminal)) return Outcome.refused("no-pane")
    const stored = yield* RequestFiles.paths(request.session)
    if (!stored.includes(Request.path(request))) return { _tag: "Gone" } as const
    // With several requests, there is no way to tell which one the dialog shows.
    if (stored.length > 1 || !(yield* isReady)) return Outcome.refused("unsure-dialog")
    const before = yield* SessionFiles.read(row)
    if ((yield* tmux("send-keys", "-t", pane, key)) === undefined) return Outcome.refused("no-pane")
    const hasClosed = Effect.map(
      SessionFiles.read(row),
      (host) => host !== undefined && host.statusUpdatedAt !== before?.statusUpdatedAt,
    )
    if (!(yield* poll(hasClosed))) return Outcome.refused("no-response")
    yield* RequestFiles.withdraw(request)
    return { _tag: "Delivered", channel: "keys", isQueued: false } as const
  })

  yield* poll(isReady)
  return yield* State.use((state) => state.locked(Request.path(request), press, LOCK_MS))
})

export const layer: Layer.Layer<PaneKeys, never, Environment | Files | Processes | State> = Layer.effect(
  PaneKeys,
  Effect.map(Effect.context<Environment | Files | Processes | State>(), (context) => ({
    send: (row, request, answer) => Effect.provideContext(send(row, request, answer), context),
  })),
)
