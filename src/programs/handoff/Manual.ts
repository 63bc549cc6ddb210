/** `/handoff`: writes a brief, and nothing else. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Autopilot from "../../domain/handoff/Autopilot.ts"
import * as Path from "../../domain/host/Path.ts"
import * as HandoffKey from "../../domain/hud/HandoffKey.ts"
import * as Say from "../../domain/messages/Handoff.ts"
import * as Settings from "../../domain/settings/Handoff.ts"
import * as Time from "../../domain/text/Time.ts"
import * as Config from "../../services/Config.ts"
import { Environment } from "../../services/Environment.ts"
import * as Capture from "./Capture.ts"
import * as Delegate from "./Delegate.ts"
import * as Own from "./Own.ts"

const READY_MS = Time.HOUR

/** What to tell the user, and the verification, which is for afterwards. */
export const write = Effect.fnUntraced(function* (gather: Capture.Gather, order: Omit<Capture.Order, "kind">) {
  const language = yield* Config.language
  const showFor = (ms: number, text: string, key: HandoffKey.HandoffKey) =>
    Effect.flatMap(Clock.currentTimeMillis, (now) => Own.show({ text, until: now + ms }, key))
  yield* showFor(
    Autopilot.FACTS_MS + (yield* Config.get(Settings.modelSeconds)) * Time.SECOND,
    Say.writing[language],
    HandoffKey.UNDER_WAY,
  )
  const written = yield* Effect.result(Capture.write(gather, { ...order, kind: "manual" })).pipe(
    Effect.onInterrupt(() => Own.show(undefined)),
  )
  if (Result.isFailure(written)) {
    yield* Own.show(undefined)
    return { text: Say.notSaved[language](written.failure.message), verify: Effect.void }
  }
  yield* showFor(READY_MS, Say.ready[language], HandoffKey.SAVED)
  const { path, shortfall } = written.success
  const saved = Say.saved[language](Path.abbreviate(path, (yield* Environment).folders.home))
  return {
    text: shortfall === undefined ? saved : `${Say.factsOnly[language](shortfall)} ${saved}`,
    verify: Capture.verify(written.success),
  }
})

/** For the engine. It counts as a turn, since its brief supersedes one that an automatic handoff may hold. */
export const inSession = Effect.fnUntraced(function* (focus: string) {
  yield* Own.countTurn
  return yield* write(Delegate.gather, { subject: yield* Own.subject, focus })
})
