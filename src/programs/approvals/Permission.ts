/** The session's side of an answer from outside: it stores the request, and waits while the dialog is open. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as RandomId from "../../services/RandomId.ts"
import * as Ref from "effect/Ref"
import type { Question } from "../../bridge/protocol.d.ts"
import * as Answer from "../../domain/approvals/Answer.ts"
import * as ApprovalMessages from "../../domain/approvals/ApprovalMessages.ts"
import * as ApprovalSettings from "../../domain/approvals/ApprovalSettings.ts"
import * as RequestEnd from "../../domain/approvals/RequestEnd.ts"
import * as Suggestions from "../../domain/approvals/Suggestions.ts"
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
import { Environment } from "../../services/Environment.ts"
import { Files, readTail } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { OwnPid } from "../../services/OwnPid.ts"
import type { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import { Watcher } from "../../services/Watcher.ts"
import * as SessionFiles from "../claude/SessionFiles.ts"
import * as Gate from "../gate/Gate.ts"
import * as HeldReceipts from "../guard/HeldReceipts.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as RequestFiles from "../sessions/RequestFiles.ts"
import * as AnswerFiles from "./AnswerFiles.ts"
import * as OpenRequest from "./OpenRequest.ts"

/** Until then, Claude Code's file may still describe the previous dialog. */
const FIRST_CHECK_MS = 100
/** A burst of changes is checked once. */
const GATHER_MS = 25
/** For files that cannot be watched. */
const POLL_MS = 200
const TAIL_BYTES = 1024 * 1024

const CLOSED = { _tag: "Closed" } as const
const UNANSWERED = { _tag: "Unanswered" } as const

/** `suggestions` are the lasting permissions that the host's dialog offers. */
type Asked = Omit<Call, "id"> & { readonly suggestions?: unknown }

/** Tells whether a request's call has ended, where no event says so. */
export type EndCheck = (request: Request.Request) => Effect.Effect<boolean, never, Files | Session.Session>

const hold = Effect.fnUntraced(function* (
  call: Asked,
): Effect.fn.Return<
  Request.Hold | null,
  never,
  Environment | Files | Git | Processes | Session.Session | Settings.Settings | State
> {
  // The engine asks the second question and checks the facts itself, so the deck need not ask twice.
  if (Request.kind(call) === "question" && Questions.isOurs(call.input)) return { lines: [], fingerprint: null }
  if (!(yield* HeldReceipts.isHeld(call))) return null
  const asked = { ...call, ...(yield* Session.identity) }
  const findings = yield* Gate.objections(asked)
  const forecast = findings.some((finding) => finding.class === "outward") ? yield* Gate.forecast(asked) : undefined
  const language = yield* Settings.language
  const stake = findings.some((finding) => finding.class === "destructive") ? (yield* Gate.stake(asked)).lines : []
  const lines = [...new Set(findings.map(({ reason }) => reason)), ...(forecast?.lines ?? []), ...stake]
  return {
    lines: lines.map((line) => Text.visible(Shield.mask(line, language))),
    fingerprint: forecast?.fingerprint ?? null,
  }
})

const describe = Effect.fnUntraced(function* (
  call: Asked,
): Effect.fn.Return<
  Request.Request,
  never,
  Environment | Files | Git | Processes | Session.Session | Settings.Settings | State
> {
  const { id: session, cwd, project } = yield* Session.identity
  const askedAt = yield* Clock.currentTimeMillis
  const [language, held] = [yield* Settings.language, yield* hold(call)]
  return {
    id: yield* RandomId.hex(12),
    session,
    askedAt,
    ...Request.content(call, language),
    cwd,
    project,
    agent: call.agent ?? null,
    hold: held,
    // watchdeck's own questions take only their own answers.
    ...(held === null && { offers: Suggestions.offers(call, call.suggestions, (text) => Shield.mask(text, language)) }),
    channel: "hook",
    waiter: yield* OwnPid,
  }
})

/** Gives an effect that ends when one of the paths has changed, or after `ms` at the latest. */
const watch = Effect.fnUntraced(function* (paths: ReadonlyArray<string>) {
  const watcher = yield* Watcher
  const changed = yield* Latch.make()
  const isPolled = yield* Ref.make(false)
  for (const path of paths)
    yield* watcher
      .watch(path, () => changed.openUnsafe())
      .pipe(Effect.andThen(Ref.set(isPolled, true)), Effect.andThen(changed.open), Effect.forkScoped)
  return Effect.fnUntraced(function* (ms: number) {
    yield* Effect.timeoutOption(changed.await, (yield* Ref.get(isPolled)) ? Math.min(ms, POLL_MS) : ms)
    yield* Effect.sleep(GATHER_MS)
    yield* changed.close
  })
})

/** Waits until an answer arrives, the dialog closes, or `limitMs` has passed. */
const wait = Effect.fnUntraced(function* (request: Request.Request, limitMs: number, hasEnded?: EndCheck) {
  const { variables, folders } = yield* Environment
  const pid = Beacon.toPid(variables.CLAUDE_PID)
  const { transcript } = yield* Session.identity
  const nextChange = yield* watch([
    (yield* State).absolute(Request.FOLDER),
    ...(pid === null ? [] : [SessionFile.folder(folders)]),
    ...(hasEnded !== undefined && transcript ? [transcript] : []),
  ])
  let dialog: HostDialog.DialogState = { _tag: "NotYet" }
  yield* Effect.sleep(FIRST_CHECK_MS)
  for (;;) {
    const [host, now] = [yield* SessionFiles.read({ pid }), yield* Clock.currentTimeMillis]
    dialog = HostDialog.next(dialog, request, host, now)
    if (dialog._tag === "Closed" || !(yield* RequestFiles.stands(request))) return CLOSED
    if (hasEnded !== undefined && (yield* hasEnded(request))) return CLOSED
    const answer = HostDialog.seemsOver(request, host) ? undefined : yield* AnswerFiles.collect(request)
    if (answer !== undefined) return answer
    const waitedMs = now - request.askedAt
    if (waitedMs >= limitMs) return UNANSWERED
    yield* nextChange(Math.min(limitMs - waitedMs, HostDialog.nextCheckMs(waitedMs)))
  }
}, Effect.scoped)

const conclude = Effect.fnUntraced(function* (call: Asked, request: Request.Request, answer: Answer.Answer) {
  const { cwd, project, hold } = request
  // A confirmation holds for the facts that were shown with the request, which may have waited for hours.
  const shown = answer._tag === "Allow" ? hold?.fingerprint : undefined
  return shown && shown !== (yield* Gate.forecast({ ...call, cwd, project })).fingerprint
    ? ({ behavior: "deny", message: yield* Settings.say(ApprovalMessages.changed) } as const)
    : Answer.decision(answer, call, yield* Settings.say(denied))
})

/** Runs while the host's dialog is open. Gives the hook's `decision`, or nothing to leave the dialog to the owner. */
export const decide = Effect.fnUntraced(
  function* (call: Asked, hasEnded?: EndCheck) {
    if (yield* OpenRequest.isApprovedByRule(describe(call))) return { behavior: "allow" } as const
    const state = yield* State
    const isAttended = yield* SessionUi.use((ui) => ui.isAttended)
    const attendedMs = call.agent === undefined ? Infinity : HostDialog.SUBAGENT_HOLD_MS
    const limitMs = isAttended ? attendedMs : (yield* Settings.get(ApprovalSettings.headlessWaitSeconds)) * Time.SECOND
    if (limitMs === 0) return undefined

    // Under managed settings this runs in a command hook while the mod is loaded, and the mod keeps the beacon.
    const { driver } = yield* Session.identity
    const keepsBeacon = driver === "classic" && !System.hasMod((yield* Environment).variables)
    const request = yield* describe(call)
    if (keepsBeacon) yield* OwnBeacon.observe({ _tag: "Waiting", on: Request.waitsOn(call) })

    yield* state.save(Request.path(request), request)
    const waiting = OpenRequest.during(request, wait(request, limitMs, hasEnded))
    const ending = yield* Effect.onInterrupt(waiting, () => RequestFiles.withdraw(request))
    if (ending === UNANSWERED && isAttended) {
      const { offers: _, ...plain } = request
      yield* state.save(Request.path(request), { ...plain, channel: "keys", waiter: null })
      return undefined
    }
    yield* RequestFiles.withdraw(request)
    if (keepsBeacon && (yield* RequestFiles.paths(request.session)).length === 0) yield* OwnBeacon.resume
    return ending._tag === "Closed" || ending._tag === "Unanswered" ? undefined : yield* conclude(call, request, ending)
  },
  Log.orElse("A request cannot be answered from outside.", undefined),
)

/** For one of watchdeck's questions that is shown above the prompt. Ends only with an answer from outside. */
export const awaitAnswer = (
  question: Question,
): Effect.Effect<
  Answer.Answer,
  never,
  Environment | Files | Git | Processes | Session.Session | SessionUi | Settings.Settings | State | Watcher
> =>
  Effect.gen(function* () {
    const input = { questions: [{ ...question, multiSelect: false }] }
    const request = { ...(yield* describe({ tool: "AskUserQuestion", input })), isAbovePrompt: true }
    yield* Effect.addFinalizer(() => Effect.andThen(RequestFiles.withdraw(request), OwnBeacon.resume))
    yield* OwnBeacon.observe({ _tag: "Waiting", on: "answer" })
    yield* State.use((state) => state.save(Request.path(request), request))
    return yield* OpenRequest.during(request, wait(request, Infinity))
  }).pipe(
    Effect.scoped,
    Log.orElse("A question cannot be answered from outside.", CLOSED),
    Effect.flatMap((end) => (end._tag === "Closed" || end._tag === "Unanswered" ? Effect.never : Effect.succeed(end))),
  )

/** How a classic hook learns that its call was refused while other dialogs stay open. */
export const endsInTranscript = (): EndCheck => {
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
