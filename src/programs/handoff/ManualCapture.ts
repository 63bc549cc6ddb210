/** The capture that `/handoff` asks for, with its notices and its message to the user. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import * as AutoHandoff from "../../domain/handoff/AutoHandoff.ts"
import * as HandoffDocuments from "../../domain/handoff/HandoffDocuments.ts"
import * as HandoffMessages from "../../domain/handoff/HandoffMessages.ts"
import * as HandoffSettings from "../../domain/handoff/HandoffSettings.ts"
import * as HandoffKey from "../../domain/status-line/HandoffKey.ts"
import { Environment } from "../../services/Environment.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import * as Capture from "./Capture.ts"
import { FactSource } from "./FactSource.ts"
import * as HandoffSession from "./HandoffSession.ts"
import * as RewindCheck from "./RewindCheck.ts"
import * as Verifier from "./Verifier.ts"

const READY_MS = Time.HOUR
/** Claude Code writes the command to the transcript as soon as it has its answer. */
const NEXT_ROW_MS = 5 * Time.SECOND

const showFor = (ms: number, text: string, key: HandoffKey.HandoffKey) =>
  Effect.flatMap(Clock.currentTimeMillis, (now) => HandoffSession.show({ text, until: now + ms }, key))

/** Returns the message for the user, and the checks that the caller runs after showing the message. */
export const write = Effect.fnUntraced(function* (order: Omit<Capture.Order, "kind">) {
  const language = yield* Settings.language
  const longestMs = AutoHandoff.FACTS_MS + (yield* Settings.get(HandoffSettings.modelSeconds)) * Time.SECOND
  yield* showFor(longestMs, HandoffMessages.writing[language], HandoffKey.UNDER_WAY)
  const writing = Effect.onError(Capture.write({ ...order, kind: "manual" }), () => HandoffSession.show(undefined))
  const written = yield* Effect.result(writing)
  if (Result.isFailure(written))
    return { text: HandoffMessages.notSaved[language](written.failure.message), verify: Effect.void }
  yield* showFor(READY_MS, HandoffMessages.ready[language], HandoffKey.SAVED)
  const saved = written.success
  const where = HandoffMessages.saved[language](Path.abbreviate(saved.path, (yield* Environment).folders.home))
  const text = saved._tag === "Full" ? where : `${HandoffMessages.factsOnly[language](saved.shortfall)} ${where}`
  const checked = RewindCheck.rewriteIfRewound({ ...order, kind: "manual" }, saved, NEXT_ROW_MS)
  return {
    text,
    verify: Effect.provideService(Effect.flatMap(checked, Verifier.verify), FactSource, yield* FactSource),
  }
})

/** For a process that a classic hook has started. The hook reads the message from the session's state. */
export const writeForHook = Effect.fnUntraced(function* (order: Capture.Order) {
  const { text, verify } = yield* write(order)
  yield* HandoffSession.whileAlive(Session.update(HandoffDocuments.report, () => ({ text })))
  yield* verify
})
