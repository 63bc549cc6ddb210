/** Runs sample sessions that write real state files and take real answers. Use it only on a scratch home folder. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import * as DemoSession from "../../domain/deck/DemoSession.ts"
import * as NotifySettings from "../../domain/notify/NotifySettings.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Request from "../../domain/sessions/Request.ts"
import { Environment } from "../../services/Environment.ts"
import { State } from "../../services/State.ts"
import * as AnswerFiles from "../approvals/AnswerFiles.ts"
import * as SettingsFile from "../settings/SettingsFile.ts"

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
const isAnswered = ({ request }: DemoSession.DemoSession) =>
  request === undefined
    ? Effect.as(Effect.sleep(Time.SECOND), false)
    : Effect.repeat(Effect.delay(AnswerFiles.collect(request), LISTEN_MS), { until: Boolean, times: LISTENS - 1 })

const play = Effect.fnUntraced(function* (first: DemoSession.DemoSession) {
  for (let sample = first; ;) {
    const step = (yield* isAnswered(sample)) ? DemoSession.proceed : DemoSession.advance
    const next = step(sample, yield* Clock.currentTimeMillis)
    yield* publish(next, sample)
    sample = next
  }
})

/** The samples are on disk when this returns, and keep running until the scope closes. */
export const start = Effect.gen(function* () {
  const { home } = (yield* Environment).folders
  // A sample must not interrupt anyone who has moved on to another window.
  yield* SettingsFile.set(NotifySettings.desktop, "off")
  for (const sample of DemoSession.history(home, yield* Clock.currentTimeMillis).at(-1) ?? []) {
    yield* publish(sample)
    yield* Effect.forkScoped(play(sample))
  }
})
