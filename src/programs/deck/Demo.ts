/** Runs sample sessions that write real state files and take real answers. Use it only on a scratch home folder. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import * as DemoScript from "../../domain/deck/DemoScript.ts"
import * as DemoSession from "../../domain/deck/DemoSession.ts"
import * as NotifySettings from "../../domain/notify/NotifySettings.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Request from "../../domain/sessions/Request.ts"
import type { SessionList } from "../../domain/sessions/SessionList.ts"
import { Environment } from "../../services/Environment.ts"
import { type FileError, Files, replace } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as AnswerFiles from "../approvals/AnswerFiles.ts"
import { Conversations } from "../sessions/Conversations.ts"
import { SessionError } from "../sessions/SessionError.ts"
import { Sessions } from "../sessions/Sessions.ts"
import * as SettingsFile from "../settings/SettingsFile.ts"
import { Steering } from "../steering/Steering.ts"
import { Launcher } from "../terminal/Launcher.ts"

const LISTEN_MS = 50
const LISTENS = Time.SECOND / LISTEN_MS

const publish = Effect.fnUntraced(function* (sample: DemoSession.DemoSession, before?: DemoSession.DemoSession) {
  const state = yield* State
  yield* state.save(Beacon.document.path(sample.beacon.id), sample.beacon)
  if (sample.request === before?.request) return
  if (before?.request !== undefined) yield* state.remove(Request.path(before.request))
  if (sample.request !== undefined) yield* state.save(Request.path(sample.request), sample.request)
})

/** Waits for a second, or until the request is answered. */
const isAnswered = ({ request }: DemoSession.DemoSession): Effect.Effect<unknown, never, State> =>
  request === undefined
    ? Effect.as(Effect.sleep(Time.SECOND), false)
    : Effect.repeat(Effect.delay(AnswerFiles.collect(request), LISTEN_MS), { until: Boolean, times: LISTENS - 1 })

/** The services that stand in for what sample sessions lack: a transcript, a process and a terminal. */
export type Samples = Layer.Layer<Conversations | Launcher | Sessions | Steering, never, Sessions>

type Change = (sample: DemoSession.DemoSession, now: number) => DemoSession.DemoSession

const refuse = (what: string) => () => new SessionError({ message: `A sample session ${what}.` })

/** The samples are on disk when this returns, and keep running until the scope closes. */
export const start = Effect.gen(function* () {
  const [{ folders }, state] = [yield* Environment, yield* State]
  // A sample must not interrupt anyone who has moved on to another window.
  yield* SettingsFile.set(NotifySettings.desktop, "off")
  const edited = Path.join(folders.home, DemoScript.EDITED.path)
  yield* Files.use((files) => files.secure(Path.parent(edited)))
  yield* replace(edited, DemoScript.EDITED.text)
  const first = DemoSession.history(folders.home, yield* Clock.currentTimeMillis).at(-1) ?? []
  const samples = new Map(first.map((sample) => [sample.beacon.id, sample]))

  const find = (id: string): Effect.Effect<DemoSession.DemoSession, SessionError> =>
    Effect.suspend(() => Effect.mapError(Effect.fromNullishOr(samples.get(id)), refuse("has ended")))
  const stored = <A>(write: Effect.Effect<A, FileError, State>): Effect.Effect<A, SessionError> =>
    Effect.mapError(Effect.provideService(write, State, state), ({ message }) => new SessionError({ message }))
  const change = Effect.fnUntraced(function* (id: string, step: Change) {
    const before = yield* find(id)
    const next = step(before, yield* Clock.currentTimeMillis)
    samples.set(id, next)
    yield* stored(publish(next, before))
  })
  const remove = (id: string): Effect.Effect<void, SessionError> =>
    change(id, DemoSession.stop).pipe(
      Effect.tap(() => Effect.sync(() => samples.delete(id))),
      Effect.andThen(stored(state.remove(Beacon.document.path(id)))),
    )

  for (const sample of first) {
    const { id } = sample.beacon
    const tick = Effect.flatMap(Effect.flatMap(find(id), isAnswered), (goesOn) =>
      change(id, goesOn ? DemoSession.proceed : DemoSession.advance),
    )
    yield* publish(sample)
    yield* Effect.forkScoped(Effect.forever(tick))
  }

  const complete = (list: SessionList): SessionList => DemoSession.complete(list, [...samples.values()])
  const layer: Samples = Layer.mergeAll(
    Layer.effect(
      Sessions,
      Sessions.useSync((stored) => ({
        ...stored,
        current: Effect.map(stored.current, complete),
        rescan: Effect.map(stored.rescan, complete),
        changes: Stream.map(stored.changes, (it) => ({ ...it, list: complete(it.list) })),
      })),
    ),
    Layer.succeed(Conversations, {
      overview: (id) => Effect.map(find(id), DemoSession.overview),
      page: refuse("has no earlier messages"),
      diff: (id) => Effect.map(find(id), DemoSession.diff),
      markRead: (id) => change(id, (sample) => ({ ...sample, isUnread: false })),
    }),
    Layer.succeed(Steering, {
      send: (id, { text }) =>
        Effect.as(
          change(id, (sample, now) => DemoSession.prompt(sample, text, now)),
          "started",
        ),
      awaitStart: () => Effect.succeed(null),
      awaitReply: refuse("has no model"),
      interrupt: (id) => change(id, DemoSession.stop),
      handOff: refuse("has no model to write a brief"),
      end: remove,
      previewUndo: refuse("has no files to put back"),
      undo: refuse("has no files to put back"),
    }),
    Layer.succeed(Launcher, {
      suggest: (typed) =>
        Effect.succeed(first.map(({ script }) => `~/src/${script.project}`).filter((folder) => folder.includes(typed))),
      start: () => new SessionError({ message: "The demo starts no real session." }),
      resume: (id) => Effect.as(change(id, DemoSession.stop), "the demo"),
      dismiss: remove,
    }),
  )
  return layer
})
