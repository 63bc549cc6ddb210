/** A call's snapshot: taken just before it runs, and reduced to what was lost when it has ended. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Call, SessionEvent } from "../../bridge/protocol.d.ts"
import * as Json from "../../domain/base/Json.ts"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import { hostId } from "../../domain/claude/Identity.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import * as Exposure from "../../domain/gate/loss/Exposure.ts"
import * as OpenSnapshots from "../../domain/snapshots/OpenSnapshots.ts"
import * as Protection from "../../domain/snapshots/Protection.ts"
import * as Snapshot from "../../domain/snapshots/Snapshot.ts"
import * as UndoSettings from "../../domain/snapshots/UndoSettings.ts"
import * as UndoView from "../../domain/snapshots/UndoView.ts"
import { Files, readTail } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import * as Edits from "../sessions/Edits.ts"
import * as Losing from "./Losing.ts"
import * as Retention from "./Retention.ts"
import * as Saving from "./Saving.ts"
import * as Store from "./Store.ts"

const MAX_NAMES = 200
const TAIL_BYTES = 1024 * 1024

/** The session's working copy. Outside one, its project counts, if the session is still in it. */
export const place = Effect.gen(function* () {
  const { cwd, project } = yield* Session.identity
  const found = yield* Store.placeOf(cwd)
  return found.isWorkingCopy || !Path.isWithin(project, cwd) ? found : yield* Store.placeOf(project)
})

/** Its effects come after its end is reported. */
const isInBackground = ({ tool, input }: Call, result?: unknown): boolean =>
  tool === "Monitor" ||
  Json.at(input, ["run_in_background"]) === true ||
  Json.at(result, ["backgroundTaskId"]) !== undefined

/** Saves what the call puts at risk. If it may write anywhere, the checkpoint becomes part of its snapshot. */
export const take = Effect.fnUntraced(
  function* (call: Call, exposure: Exposure.Exposure, isHeld: boolean, latest: Snapshot.Capture | undefined) {
    const checkpoint = exposure.reach === "unknown" && !isInBackground(call) ? latest : undefined
    const isAtRisk = Exposure.isAtRisk(exposure)
    if (!isAtRisk && checkpoint === undefined) return Protection.unneeded
    if (!(yield* Settings.get(UndoSettings.isOn))) return { _tag: "SwitchedOff" } as const

    const { folder: workingCopy } = yield* place
    const earlier = (yield* Session.read(OpenSnapshots.document))?.calls.find(
      (open) => open.call === call.id && open.isHeld,
    )
    const snapshot = (isHeld ? earlier?.snapshot : undefined) ?? (yield* Store.newId)
    const known = isHeld && earlier ? yield* Effect.orElseSucceed(Store.content(snapshot), () => undefined) : undefined
    const { capture, isTooLarge, excludes, problems } = yield* Saving.beforeCall(
      workingCopy,
      exposure,
      known?._tag === "Capture" ? known : undefined,
    )
    const named = [...exposure.saves, ...exposure.repositories.map(({ root }) => root)]
    const isShell = ToolCall.isShell(call.tool)
    yield* Store.write(
      {
        id: snapshot,
        at: capture.at,
        session: hostId((yield* Session.identity).id),
        kind: isShell ? "shell" : "write",
        reason: UndoView.reason(isShell ? ToolCall.subject(call) : `${call.tool} ${ToolCall.subject(call)}`),
        workingCopy,
        elsewhere: named.filter((path) => !Path.isWithin(workingCopy, path)).slice(0, MAX_NAMES),
      },
      checkpoint === undefined ? capture : Snapshot.merge(checkpoint, capture),
    )
    const names = [...new Set([...exposure.saves, ...exposure.writes])].slice(0, MAX_NAMES)
    yield* Session.update(OpenSnapshots.document, (open) =>
      OpenSnapshots.withCall(open, { call: call.id, agent: call.agent ?? null, snapshot, names, isHeld }),
    )
    const [cause] = problems
    if (!isAtRisk) return Protection.unneeded
    if (cause !== undefined) return { _tag: "Failed", snapshot, cause } as const
    return isTooLarge ? ({ _tag: "TooLarge", snapshot } as const) : ({ _tag: "Saved", snapshot, excludes } as const)
  },
  Effect.catch(({ message }) => Effect.succeed<Protection.Protection>({ _tag: "Failed", cause: message })),
)

/** For a call that will not run. */
export const discard = Effect.fnUntraced(function* (id: string) {
  for (const { snapshot } of yield* Session.modify(
    OpenSnapshots.document,
    OpenSnapshots.takeCalls(({ call }) => call === id),
  ))
    yield* Store.remove(snapshot)
}, Log.ignore("An unused snapshot could not be removed."))

export interface Ending {
  readonly endedAt: number
  /** A checkpoint that was taken after the end. */
  readonly after?: Snapshot.Capture | undefined
}

/** Reduces a snapshot to what was lost. One that lost nothing is removed, unless a receipt names it. */
export const close = Effect.fnUntraced(function* (
  { snapshot, names, isHeld }: Pick<OpenSnapshots.OpenCall, "snapshot" | "names" | "isHeld">,
  { endedAt, after }: Ending,
) {
  const summary = yield* Store.summary(snapshot)
  const before = summary && (yield* Store.content(snapshot))
  if (summary === undefined || before?._tag !== "Capture") return
  const isTurn = summary.kind === "turn"
  // What the session's other calls edit meanwhile is part of the turn, but not of this call.
  const others = new Set([
    ...(yield* Edits.ofPeersSince(before.at)),
    ...(isTurn ? [] : yield* Edits.ownSince(summary.at)),
  ])
  const isOthers = (path: string): boolean => others.has(path) && !names.some((name) => Path.isWithin(name, path))
  const { losses, isComplete } = yield* Losing.since(before, {
    workingCopy: summary.workingCopy,
    startedAt: summary.at,
    endedAt,
    after,
    isOthers,
  })
  const isWorthKeeping = isHeld || Snapshot.countLost(losses) > 0 || losses.files.some(({ cause }) => cause !== "peer")
  // If git gave no answer, the snapshot is kept as it is, and an undo compares it later.
  if (isComplete) yield* isWorthKeeping ? Store.write(summary, losses) : Store.remove(snapshot)
  if (!isTurn)
    yield* Edits.record(
      Snapshot.written(before, losses, after).filter((path) => !isOthers(path)),
      summary.at,
    )
  yield* Retention.pruneIfDue(Snapshot.bytes(losses))
}, Log.ignore("A snapshot could not be compared with the files as they are now."))

/** For an end that no event reported. The transcript was last written at about that time. */
export const lateEnding = Effect.gen(function* () {
  const { transcript } = yield* Session.identity
  const found = transcript === undefined ? undefined : yield* Files.use((files) => files.stat(transcript))
  const ending: Ending = { endedAt: (found?.mtimeMs ?? (yield* Clock.currentTimeMillis)) + 2 * Time.SECOND }
  return ending
}).pipe(Log.orElse("The end of a call is unknown.", { endedAt: Infinity }))

/** Takes the calls that this event shows to be over out of the session's list, and gives those that can be closed. */
export const endedBy = Effect.fnUntraced(function* (event: SessionEvent) {
  if (((yield* Session.read(OpenSnapshots.document))?.calls.length ?? 0) === 0) return []
  const take = (test: (entry: OpenSnapshots.OpenCall) => boolean) =>
    Session.modify(OpenSnapshots.document, OpenSnapshots.takeCalls(test))
  if (event._tag === "ToolEnded") {
    const taken = yield* take(({ call }) => call === event.call.id)
    return isInBackground(event.call, event.result) ? [] : taken
  }
  const { transcript } = yield* Session.identity
  const mayShowResult = transcript !== undefined && (event._tag === "ToolStarted" || event._tag === "Prompted")
  const tail = mayShowResult
    ? yield* readTail(transcript, TAIL_BYTES).pipe(Log.orElse("The transcript could not be read.", ""))
    : ""
  const over = yield* take(
    (entry) => OpenSnapshots.isOverAt(event, entry) || tail.includes(`"tool_use_id":"${entry.call}"`),
  )
  return over.map((entry) => ({ ...entry, isHeld: false }))
})
