/** The session's side of a remote answer: store the request, and wait beside the host's dialog. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Random from "effect/Random"
import * as Beacon from "../../domain/beacon/Beacon.ts"
import * as Answer from "../../domain/deck/Answer.ts"
import * as Dialog from "../../domain/deck/Dialog.ts"
import * as Request from "../../domain/deck/Request.ts"
import * as Spool from "../../domain/deck/Spool.ts"
import * as Questions from "../../domain/guard/Questions.ts"
import * as Variables from "../../domain/host/Variables.ts"
import * as Say from "../../domain/messages/Deck.ts"
import type { Call } from "../../domain/session/Event.ts"
import * as Settings from "../../domain/settings/Deck.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as Text from "../../domain/text/Text.ts"
import * as Time from "../../domain/text/Time.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { OwnPid } from "../../services/OwnPid.ts"
import * as Session from "../../services/Session.ts"
import { State } from "../../services/State.ts"
import { Surface } from "../../services/Surface.ts"
import * as Own from "../beacon/Own.ts"
import * as Judge from "../gate/Judge.ts"
import * as Held from "../guard/Held.ts"
import * as Host from "./Host.ts"
import * as Mailbox from "./Mailbox.ts"
import * as Pending from "./Pending.ts"
import * as Latch from "effect/Latch"
import * as Ref from "effect/Ref"
import { Watcher } from "../../services/Watcher.ts"
import * as Log from "../../services/Log.ts"
import * as HostSession from "../../domain/deck/HostSession.ts"
import { denied } from "../../domain/messages/Guard.ts"
import type { Question } from "../../bridge/protocol.d.ts"

type Asked = Omit<Call, "id">

/** Tells whether a request's call has ended, where no event says so. */
export type Witness = (request: Request.Request) => Effect.Effect<boolean, never, InSession>

const hold = Effect.fnUntraced(function* (call: Asked): Effect.fn.Return<Request.Hold | null, never, InSession> {
  // The engine asks twice and measures by itself, so each of its questions takes one answer.
  if (Request.kind(call) === "question" && Questions.isOurs(call.input)) return { lines: [], fingerprint: null }
  if (!(yield* Held.isHeld(call))) return null
  const asked = { ...call, ...(yield* Session.identity) }
  const findings = yield* Judge.findings(asked)
  const forecast = findings.some((finding) => finding.class === "outward") ? yield* Judge.forecast(asked) : undefined
  const language = yield* Config.language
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
    ...Request.content(call, yield* Config.language),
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
    yield* Effect.timeoutOption(changed.await, (yield* Ref.get(isBlind)) ? Math.min(ms, Dialog.BLIND_LOOK_MS) : ms)
    yield* Effect.sleep(Dialog.GATHER_MS)
    yield* changed.close
  })
})

/** Ends with an answer, with the dialog, or when its patience does. */
const wait = Effect.fnUntraced(function* (request: Request.Request, patienceMs: number, hasEnded?: Witness) {
  const { variables, folders } = yield* Environment
  const pid = Beacon.toPid(variables.CLAUDE_PID)
  const { transcript } = yield* Session.identity
  const nextChange = yield* watch([
    (yield* State).absolute(Spool.FOLDER),
    ...(pid === null ? [] : [HostSession.folder(folders)]),
    ...(hasEnded !== undefined && transcript ? [transcript] : []),
  ])
  let sighting = Dialog.notYet
  yield* Effect.sleep(Dialog.FIRST_LOOK_MS)
  for (;;) {
    const [host, now] = [yield* Host.read(pid), yield* Clock.currentTimeMillis]
    sighting = Dialog.look(sighting, request, host, now)
    if (sighting._tag === "Closed" || !(yield* Pending.stands(request))) return "closed"
    if (hasEnded !== undefined && (yield* hasEnded(request))) return "closed"
    const answer = Dialog.seemsOver(request, host) ? undefined : yield* Mailbox.collect(request)
    if (answer !== undefined) return answer
    const waitedMs = now - request.askedAt
    if (waitedMs >= patienceMs) return "unanswered"
    yield* nextChange(Math.min(patienceMs - waitedMs, Dialog.nextLookMs(waitedMs)))
  }
}, Effect.scoped)

const conclude = Effect.fnUntraced(function* (
  call: Asked,
  { cwd, project, hold }: Request.Request,
  answer: Answer.Answer,
): Effect.fn.Return<Answer.Decision | undefined, never, InSession> {
  // A confirmation holds for the facts that were shown with the request, which may have waited for hours.
  const shown = answer._tag === "Allow" ? hold?.fingerprint : undefined
  return shown && shown !== (yield* Judge.forecast({ ...call, cwd, project })).fingerprint
    ? { behavior: "deny", message: yield* Config.say(Say.changed) }
    : Answer.decision(answer, call, yield* Config.say(denied))
})

/** Runs while the host's dialog is open. Gives the hook's `decision`, or nothing to leave the dialog to the owner. */
export const decide: (
  call: Asked,
  hasEnded?: Witness,
) => Effect.Effect<Answer.Decision | undefined, never, InSession | Watcher> = Effect.fnUntraced(
  function* (call: Asked, hasEnded?: Witness) {
    const state = yield* State
    const { variables } = yield* Environment
    const isAttended = yield* Surface.use((surface) => surface.isAttended)
    const headlessMs = isAttended ? undefined : (yield* Config.get(Settings.headlessWaitSeconds)) * Time.SECOND
    if (headlessMs === 0) return undefined

    // Under managed settings this is a command hook beside the mod, and the beacon is the mod's.
    const { driver } = yield* Session.identity
    const keepsBeacon = driver === "classic" && !Variables.hasMod(variables)
    const request = yield* describe(call)
    if (keepsBeacon)
      yield* Own.observe({ _tag: "Waiting", on: Request.kind(call) === "question" ? "answer" : "permission" })

    yield* state.save(Spool.request(request), request)
    const ending = yield* wait(
      request,
      headlessMs ?? (call.agent === undefined ? Infinity : Dialog.SUBAGENT_HOLD_MS),
      hasEnded,
    ).pipe(Effect.onInterrupt(() => Pending.withdraw(request)))
    if (ending === "unanswered" && isAttended) {
      yield* state.save(Spool.request(request), { ...request, channel: "keys", waiter: null })
      return undefined
    }
    yield* Pending.withdraw(request)
    if (keepsBeacon && (yield* Pending.paths(request.session)).length === 0) yield* Own.resume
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
    yield* Effect.addFinalizer(() => Effect.andThen(Pending.withdraw(request), Own.resume))
    yield* Own.observe({ _tag: "Waiting", on: "answer" })
    yield* State.use((state) => state.save(Spool.request(request), request))
    return yield* wait(request, Infinity)
  }).pipe(
    Effect.scoped,
    Log.orElse("A question cannot be answered from outside.", "closed"),
    Effect.flatMap((ending) => (typeof ending === "string" ? Effect.never : Effect.succeed(ending))),
  )
