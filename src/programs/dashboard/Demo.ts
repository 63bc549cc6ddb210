/** Sample sessions that keep real beacons and take real answers. Run it only on a home folder of its own. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Beacon from "../../domain/beacon/Beacon.ts"
import * as Sample from "../../domain/dashboard/Sample.ts"
import * as Spool from "../../domain/deck/Spool.ts"
import * as Notifications from "../../domain/settings/Notifications.ts"
import * as Time from "../../domain/text/Time.ts"
import { Environment } from "../../services/Environment.ts"
import { State } from "../../services/State.ts"
import * as Write from "../config/Write.ts"
import * as Mailbox from "../deck/Mailbox.ts"

const LISTEN_MS = 50

const publish = Effect.fnUntraced(function* (sample: Sample.Sample, before?: Sample.Sample) {
  const state = yield* State
  yield* state.save(Beacon.document.path(sample.beacon.id), sample.beacon)
  if (sample.request === before?.request) return
  if (before?.request !== undefined) yield* state.remove(Spool.request(before.request))
  if (sample.request !== undefined) yield* state.save(Spool.request(sample.request), sample.request)
})

/** Waits for a second, or until the request is answered. */
const isAnswered = Effect.fnUntraced(function* ({ request }: Sample.Sample) {
  if (request === undefined) return yield* Effect.as(Effect.sleep(Time.SECOND), false)
  for (let waited = 0; waited < Time.SECOND; waited += LISTEN_MS)
    if (yield* Effect.delay(Mailbox.collect(request), LISTEN_MS)) return true
  return false
})

const play = Effect.fnUntraced(function* (first: Sample.Sample) {
  for (let sample = first; ;) {
    const step = (yield* isAnswered(sample)) ? Sample.proceed : Sample.advance
    const next = step(sample, yield* Clock.currentTimeMillis)
    yield* publish(next, sample)
    sample = next
  }
})

/** The samples are on disk when this returns, and play on until the scope closes. */
export const stage = Effect.gen(function* () {
  const { home } = (yield* Environment).folders
  // A sample must not interrupt anyone who has moved on to another window.
  yield* Write.set(Notifications.desktop, "off")
  for (const sample of Sample.rehearsal(home, yield* Clock.currentTimeMillis).at(-1) ?? []) {
    yield* publish(sample)
    yield* Effect.forkScoped(play(sample))
  }
})
