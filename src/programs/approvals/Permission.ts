/** The session's side of a remote answer: store the request, and wait beside the host's dialog. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Random from "effect/Random"
import * as Ref from "effect/Ref"
import type { Question } from "../../bridge/protocol.d.ts"
import * as Answer from "../../domain/approvals/Answer.ts"
import * as ApprovalMessages from "../../domain/approvals/ApprovalMessages.ts"
import * as ApprovalSettings from "../../domain/approvals/ApprovalSettings.ts"
import * as RequestEnd from "../../domain/approvals/RequestEnd.ts"
import * as System from "../../domain/base/System.ts"
import * as Text from "../../domain/base/Text.ts"
import * as Time from "../../domain/base/Time.ts"
import type { Call } from "../../domain/claude/Protocol.ts"
import * as SessionFile from "../../domain/claude/SessionFile.ts"
import { denied } from "../../domain/guard/GuardMessages.ts"
import * as Questions from "../../domain/guard/Questions.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as HostDialog from "../../domain/sessions/HostDialog.ts"
import * as Request from "../../domain/sessions/Request.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import type { InSession } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, readTail } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { OwnPid } from "../../services/OwnPid.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import { Watcher } from "../../services/Watcher.ts"
import * as SessionFiles from "../claude/SessionFiles.ts"
import * as Gate from "../gate/Gate.ts"
import * as Hold from "../guard/Hold.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as RequestFiles from "../sessions/RequestFiles.ts"
import * as AnswerFiles from "./AnswerFiles.ts"

type Asked = Omit<Call, "id">

/** Tells whether a request's call has ended, where no event says so. */
export type Witness = (request: Request.Request) => Effect.Effect<boolean, never, InSession>

const hold = Effect.fnUntraced(function* (call: Asked): Effect.fn.Return<Request.Hold | null, never, InSession> {
  // The engine asks twice and measures by itself, so each of its questions takes one answer.
  if (Request.kind(call) === "question" && Questions.isOurs(call.input)) return { lines: [], fingerprint: null }
  if (!(yield* Hold.isHeld(call))) return null
  const asked = { ...call, ...(yield* Session.identity) }
  const findings = yield* Gate.findings(asked)
  const forecast = findings.some((finding) => finding.class === "outward") ? yield* Gate.forecast(asked) : undefined
  const language = yield* Settings.language
  const lines = [...new Set(findings.map(({ reason }) => reason)), ...(forecast?.lines ?? [])]
  return {
    lines: lines.map((line) => Text.visible(Shield.mask(line, language))),
    fingerprint: forecast?.fingerprint ?? null,
  }
})

const describe = Effect.fnUntraced(function* (call: Asked): Effect.fn.Return<Request.Request, never, InSession> {
  const { id: session, cwd, project } = yield* Session.identity
  const askedAt = yield* Clock.currentTimeMillis
  return {
    id: Request.newId([session, askedAt, yield* Random.next]),
    session,
    askedAt,
    ...Request.content(call, yield* Settings.language),
    cwd,
    project,
    agent: call.agent ?? null,
    hold: yield* hold(call),
    channel: "hook",
    waiter: yield* OwnPid,
  }
})

/** Gives an effect that ends when one of the paths has changed, or after `ms` at the latest. */
const watch = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
  const watcher = yield* Watcher
  const changed = yield* Latch.make()
  const isBlind = yield* Ref.make(false)
  for (const path of paths)
    yield* watcher
      .watch(path, () => changed.openUnsafe())
      .pipe(Effect.andThen(Ref.set(isBlind, true)), Effect.andThen(changed.open), Effect.forkScoped)
  return Effect.fnUntraced(function* (ms: number) {
    yield* Effect.timeoutOption(changed.await, (yield* Ref.get(isBlind)) ? Math.min(ms, HostDialog.BLIND_LOOK_MS) : ms)
    yield* Effect.sleep(HostDialog.GATHER_MS)
    yield* changed.close
  })
})

/** Ends with an answer, with the dialog, or when its patience does. */
const wait = Effect.fnUntraced(function* (request: Request.Request, patienceMs: number, hasEnded?: Witness) {
  const { variables, folders } = yield* Environment
  const pid = Beacon.toPid(variables.CLAUDE_PID)
  const { transcript } = yield* Session.identity
  const nextChange = yield* watch([
    (yield* State).absolute(Request.FOLDER),
    ...(pid === null ? [] : [SessionFile.folder(folders)]),
    ...(hasEnded !== undefined && transcript ? [transcript] : []),
  ])
  let sighting = HostDialog.notYet
  yield* Effect.sleep(HostDialog.FIRST_LOOK_MS)
  for (;;) {
    const [host, now] = [yield* SessionFiles.read(pid), yield* Clock.currentTimeMillis]
    sighting = HostDialog.look(sighting, request, host, now)
    if (sighting._tag === "Closed" || !(yield* RequestFiles.stands(request))) return "closed"
    if (hasEnded !== undefined && (yield* hasEnded(request))) return "closed"
    const answer = HostDialog.seemsOver(request, host) ? undefined : yield* AnswerFiles.collect(request)
    if (answer !== undefined) return answer
    const waitedMs = now - request.askedAt
    if (waitedMs >= patienceMs) return "unanswered"
    yield* nextChange(Math.min(patienceMs - waitedMs, HostDialog.nextLookMs(waitedMs)))
  }
}, Effect.scoped)

const conclude = Effect.fnUntraced(function* (
  call: Asked,
  { cwd, project, hold }: Request.Request,
  answer: Answer.Answer,
): Effect.fn.Return<Answer.Decision | undefined, never, InSession> {
  // A confirmation holds for the facts that were shown with the request, which may have waited for hours.
  const shown = answer._tag === "Allow" ? hold?.fingerprint : undefined
  return shown && shown !== (yield* Gate.forecast({ ...call, cwd, project })).fingerprint
    ? { behavior: "deny", message: yield* Settings.say(ApprovalMessages.changed) }
    : Answer.decision(answer, call, yield* Settings.say(denied))
})

/** Runs while the host's dialog is open. Gives the hook's `decision`, or nothing to leave the dialog to the owner. */
export const decide: (
  call: Asked,
  hasEnded?: Witness,
) => Effect.Effect<Answer.Decision | undefined, never, InSession | Watcher> = Effect.fnUntraced(
  function* (call: Asked, hasEnded?: Witness) {
    const state = yield* State
    const { variables } = yield* Environment
    const isAttended = yield* SessionUi.use((surface) => surface.isAttended)
    const headlessMs = isAttended
      ? undefined
      : (yield* Settings.get(ApprovalSettings.headlessWaitSeconds)) * Time.SECOND
    if (headlessMs === 0) return undefined

    // Under managed settings this is a command hook beside the mod, and the beacon is the mod's.
    const { driver } = yield* Session.identity
    const keepsBeacon = driver === "classic" && !System.hasMod(variables)
    const request = yield* describe(call)
    if (keepsBeacon)
      yield* OwnBeacon.observe({ _tag: "Waiting", on: Request.kind(call) === "question" ? "answer" : "permission" })

    yield* state.save(Request.path(request), request)
    const ending = yield* wait(
      request,
      headlessMs ?? (call.agent === undefined ? Infinity : HostDialog.SUBAGENT_HOLD_MS),
      hasEnded,
    ).pipe(Effect.onInterrupt(() => RequestFiles.withdraw(request)))
    if (ending === "unanswered" && isAttended) {
      yield* state.save(Request.path(request), { ...request, channel: "keys", waiter: null })
      return undefined
    }
    yield* RequestFiles.withdraw(request)
    if (keepsBeacon && (yield* RequestFiles.paths(request.session)).length === 0) yield* OwnBeacon.resume
    return typeof ending === "string" ? undefined : yield* conclude(call, request, ending)
  },
  Log.orElse("A request cannot be answered from outside.", undefined),
)

/** For one of watchdeck's questions that is shown above the prompt. Ends only with an answer from outside. */
export const awaitAnswer = (question: Question): Effect.Effect<Answer.Answer, never, InSession | Watcher> =>
  Effect.gen(function* () {
    const asked = yield* describe({
      tool: "AskUserQuestion",
      input: { questions: [{ ...question, multiSelect: false }] },
    })
    const request = { ...asked, isAbovePrompt: true }
    yield* Effect.addFinalizer(() => Effect.andThen(RequestFiles.withdraw(request), OwnBeacon.resume))
    yield* OwnBeacon.observe({ _tag: "Waiting", on: "answer" })
    yield* State.use((state) => state.save(Request.path(request), request))
    return yield* wait(request, Infinity)
  }).pipe(
    Effect.scoped,
    Log.orElse("A question cannot be answered from outside.", "closed"),
    Effect.flatMap((ending) => (typeof ending === "string" ? Effect.never : Effect.succeed(ending))),
  )

// A classic hook's one way to learn that its call was refused while other dialogs stay open.

const TAIL_BYTES = 1024 * 1024

/** It reads only after a change, which is rare while a dialog is open. */
export const transcriptWitness = (): Witness => {
  let lastSize: number | undefined
  return Effect.fnUntraced(
    function* (request) {
      const { transcript = "" } = yield* Session.identity
      const stat = yield* Files.use((files) => files.stat(transcript))
      if (stat === undefined || stat.size === lastSize || stat.mtimeMs < request.askedAt) return false
      lastSize = stat.size
      return RequestEnd.isInTranscript(yield* readTail(transcript, TAIL_BYTES), request)
    },
    Log.orElse("The transcript could not be read.", false),
  )
}
