/** Keeps this session's beacon up to date. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import type { SessionEvent } from "../../domain/claude/Protocol.ts"
import type * as ToolCall from "../../domain/claude/ToolCall.ts"
import * as Activity from "../../domain/sessions/Activity.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as CallSummary from "../../domain/sessions/CallSummary.ts"
import * as Exchange from "../../domain/sessions/Exchange.ts"
import { Environment } from "../../services/Environment.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { OwnPid } from "../../services/OwnPid.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import { State } from "../../services/State.ts"
import * as Cleanup from "./Cleanup.ts"
import * as Recall from "./Recall.ts"

/** Half the time for which a beacon counts as fresh. Every heartbeat wakes every open deck. */
const HEARTBEAT_MS = Time.MINUTE

/** Repeated during the session, which also updates a beacon that an older version created. */
const locate = Effect.gen(function* () {
  const { cwd, driver, transcript = null } = yield* Session.identity
  const checkout = yield* Git.use((git) => git.checkout(cwd))
  return {
    cwd,
    driver,
    transcript,
    attended: yield* SessionUi.use((ui) => ui.isAttended),
    pidSpace: (yield* (yield* Processes).machine).pidSpace,
    claudeFolder: (yield* Environment).folders.claude,
    workingCopy: checkout?.root ?? null,
    branch: checkout?.branch ?? null,
  }
})

const startOf = Effect.fnUntraced(function* (pid: number) {
  const found = (yield* Processes.use(({ probe }) => probe([pid]))).get(pid)
  return found?._tag === "Alive" ? found.start : null
})

/** A new beacon, for a new session or for one that another process has resumed. */
const create = /* @__PURE__ */ Effect.fnUntraced(function* (pid: number | null, now: number, first: SessionEvent) {
  const processes = yield* Processes
  const { id, transcript } = yield* Session.identity
  const [processStart, tty] =
    pid === null ? [null] : yield* Effect.all([startOf(pid), processes.tty(pid)], { concurrency: "unbounded" })
  const terminal = Beacon.terminalOf((yield* Environment).variables, tty)
  const isEmpty = first._tag === "Started" && (first.source === "startup" || first.source === "clear")
  const recalled = isEmpty || !transcript ? {} : yield* Recall.from(transcript)
  return Beacon.fit({ ...Beacon.blank(now), ...(yield* locate), ...recalled, id, pid, processStart, terminal })
})

export const read: Effect.Effect<Beacon.Beacon | undefined, never, Session.Session> = Session.read(Beacon.document)

/** Changes the beacon, if the session has one. */
export const update = (change: (beacon: Beacon.Beacon) => Beacon.Beacon): Effect.Effect<void, never, Session.Session> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) =>
    Session.update(Beacon.document, (beacon) => beacon && Beacon.stamp(beacon, change(beacon), now, HEARTBEAT_MS)),
  )

/** Shows on the session's row that a call did not run. */
export const refuse = (call: ToolCall.Raw, why: "declined" | "expired"): Effect.Effect<void, never, Session.Session> =>
  update((beacon) => ({ ...beacon, refusal: { why, call: CallSummary.withTool(call) } }))

/** Takes over the task of the session that has handed off to this one. */
export const inherit = (task: string): Effect.Effect<void, never, Session.Session> =>
  update((beacon) => (task === "" ? beacon : { task: Exchange.task(task), ...beacon }))

/** Shows when the automatic handoff begins, or that none is due. */
export const countDown = (until: number | undefined): Effect.Effect<void, never, Session.Session> =>
  update(({ handoffAt: _before, ...beacon }) =>
    until === undefined ? beacon : { ...beacon, handoffAt: Math.round(until) },
  )

// Marked as pure, so that the status line, which only reads the beacon, is bundled without the shield.
export const observe = /* @__PURE__ */ Effect.fnUntraced(function* (event: SessionEvent) {
  const now = yield* Clock.currentTimeMillis
  const pid = Beacon.toPid((yield* Environment).variables.CLAUDE_PID)
  const known = yield* read
  if (known?.pid !== pid) {
    if (known !== undefined) yield* Cleanup.requests(known.id)
    const fresh = yield* create(pid, now, event)
    yield* Session.update(Beacon.document, (beacon) => (beacon?.pid === pid ? beacon : fresh))
  }
  const place = known?.pid === pid && Activity.mayHaveMoved(event) ? yield* locate : {}
  yield* update((beacon) => Exchange.apply(Activity.apply({ ...beacon, ...place }, event, now), event, now))
  if (event._tag === "ToolRefused") yield* refuse(event.call, "declined")
  // Claude Code's own file is about to say that the session is idle, and whoever sees that will look for the reply.
  if (event._tag === "TurnEnded" && known?.attended) yield* Session.Session.use((session) => session.flush)
})

/** Ends the waiting status for classic hooks, which get no event when a dialog closes. It never creates a beacon. */
export const resume: Effect.Effect<void, never, Session.Session> = Effect.gen(function* () {
  const now = yield* Clock.currentTimeMillis
  if ((yield* read) !== undefined)
    yield* update((beacon) => Activity.apply(beacon, { _tag: "Resumed", isBusy: true }, now))
})

/** Records this process as the session's engine, so that `doctor` can tell whether it is alive. */
export const nameEngine: Effect.Effect<void, never, Processes | Session.Session> = Effect.gen(function* () {
  const pid = yield* OwnPid
  if ((yield* read)?.engine?.pid === pid) return
  const start = yield* startOf(pid)
  yield* update((beacon) => ({ ...beacon, engine: { pid, start } }))
})

/** Whether another hook writes the beacon within four seconds. Also true if no beacon could be written at all. */
export const appears: Effect.Effect<boolean, never, Environment | Session.Session | State> = Effect.gen(function* () {
  const pid = Beacon.toPid((yield* Environment).variables.CLAUDE_PID)
  const isThere = Effect.map(read, (beacon) => beacon?.pid === pid)
  const [state, probe] = [yield* State, `${Beacon.FOLDER}/${yield* OwnPid}.tmp`]
  yield* Effect.andThen(state.write(probe, ""), state.remove(probe))
  // A loop, because Schedule would add 2 KB to the status line's bundle.
  for (let tries = 0; tries < 160 && !(yield* isThere); tries++) yield* Effect.sleep(25)
  return yield* isThere
}).pipe(Log.orElse("It is unknown whether this session is guarded.", true))
