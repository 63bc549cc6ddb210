/** Writes a brief. Each step replaces the file whole, so whatever ends the process, the last step's text is there. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as Time from "../../domain/base/Time.ts"
import * as AutoHandoff from "../../domain/handoff/AutoHandoff.ts"
import type * as Brief from "../../domain/handoff/Brief.ts"
import type { Material, Subject } from "../../domain/handoff/BriefFacts.ts"
import * as BriefParts from "../../domain/handoff/BriefParts.ts"
import * as HandoffMessages from "../../domain/handoff/HandoffMessages.ts"
import * as HandoffProgress from "../../domain/handoff/HandoffProgress.ts"
import * as HandoffSettings from "../../domain/handoff/HandoffSettings.ts"
import * as Prompts from "../../domain/handoff/Prompts.ts"
import * as Verification from "../../domain/handoff/Verification.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as HandoffKey from "../../domain/status-line/HandoffKey.ts"
import type { Core } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import type { FileError } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { ModelCalls, ModelError, within } from "../../services/ModelCalls.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as Briefs from "./Briefs.ts"
import * as GatherFacts from "./GatherFacts.ts"
import * as HandoffSession from "./HandoffSession.ts"

const VERIFIER_MS = 60 * Time.SECOND
const LONGEST_DRAFT = 100_000

export type Gather = (subject: Subject) => Effect.Effect<Material, never, Core>

export interface Order {
  readonly subject: Subject
  readonly kind: Brief.Kind
  readonly focus?: string
  readonly isFactsOnly?: boolean
}

export interface Saved {
  readonly shelf: Briefs.BriefFolder
  readonly id: string
  readonly path: string
  /** Why the brief is not a full one. */
  readonly shortfall: string | undefined
}

const mask = (text: string) => Effect.map(Settings.language, (language) => Shield.mask(text, language))

const draft = Effect.fnUntraced(function* ({ facts, excerpt }: Material, focus: string) {
  const model = yield* ModelCalls
  const name = yield* Settings.get(HandoffSettings.model)
  const prompt = Prompts.write(facts, focus)
  const fromExcerpt: Effect.Effect<string, ModelError> =
    excerpt === ""
      ? new ModelError({ message: "there is no conversation to read" })
      : model.ask(name, Prompts.withExcerpt(excerpt, prompt))
  const reply = yield* model.fork(prompt).pipe(
    // A conversation that has filled its window has no room for one more prompt.
    Effect.catch((error) => (excerpt === "" ? error : Effect.undefined)),
    Effect.flatMap((forked) => (forked === undefined ? fromExcerpt : Effect.succeed(forked))),
    within((yield* Settings.get(HandoffSettings.modelSeconds)) * Time.SECOND),
  )
  return BriefParts.bestDraft(Text.clip(yield* mask(reply), LONGEST_DRAFT))
})

export const write = Effect.fnUntraced(function* (
  gather: Gather,
  { subject, kind, ...order }: Order,
): Effect.fn.Return<Saved, FileError, Core | ModelCalls> {
  const shelf = yield* Briefs.of(subject.project)
  const at = yield* Clock.currentTimeMillis
  const material = yield* gather(subject)
  const focus = yield* mask(order.focus ?? "")
  const id = yield* Briefs.reserve(shelf, at)
  const { session, terminal } = subject

  const put = (content: Brief.Header["content"], text = "") => {
    const body = [`# Handoff ${id}`, focus && `Focus: ${Text.plain(focus)}`, text, material.facts]
    const header = { id, at, kind, content, session, terminal, head: material.head }
    return Briefs.put(shelf, { ...header, body: body.filter((part) => part !== "").join("\n\n") })
  }
  const finish = Effect.fnUntraced(function* (content: Brief.Header["content"], text: string, cause?: string) {
    yield* put(content, text)
    const shortfall = cause && Text.clip(yield* mask(cause), 200)
    yield* Briefs.log("captured", { session, brief: Briefs.pathOf(shelf, id), kind, content, shortfall })
    return { shelf, id, path: Briefs.pathOf(shelf, id), shortfall }
  })

  if (order.isFactsOnly) return yield* finish("facts", "", "it was not asked")
  yield* put("writing")
  const drafted = yield* Effect.result(draft(material, focus)).pipe(
    Effect.onInterrupt(() =>
      finish("facts", "", "it was stopped").pipe(Log.ignore("The facts of a stopped handoff were not saved.")),
    ),
  )
  if (Result.isFailure(drafted)) return yield* finish("facts", "", drafted.failure.message)
  const { text, isWhole } = drafted.success
  return yield* isWhole ? finish("full", text) : finish("partial", text, "its answer lacks some of the five parts")
})

/** Never fails: a brief without a verdict is as good as before. */
export const verify = Effect.fnUntraced(
  function* ({ shelf, id, path, shortfall }: Saved) {
    if (shortfall !== undefined || (yield* Settings.get(HandoffSettings.skipVerifier))) return
    const judged = yield* Briefs.read(shelf, id)
    if (judged === undefined) return
    const name = yield* Settings.get(HandoffSettings.model)
    const reply = yield* ModelCalls.use(({ ask }) => ask(name, Prompts.verify(judged.body))).pipe(within(VERIFIER_MS))
    const verdict = Verification.fromReply(yield* mask(reply))
    if (verdict === undefined) return yield* new ModelError({ message: "the answer is no verdict" })
    const isPassed = Verification.isPassed(verdict)
    const record = { at: yield* Clock.currentTimeMillis, brief: path, model: name, isPassed, parts: verdict }
    yield* State.use((state) => state.save(`${shelf.work}/${id}/verification.json`, record)).pipe(
      Log.ignore("A brief's verification was not saved."),
    )
    // Meanwhile the user may have edited or discarded the brief.
    const brief = (yield* Briefs.list(shelf, judged.at)).briefs.find((it) => it.id === id)
    if (brief) yield* Briefs.put(shelf, { ...brief, body: `${brief.body}\n\n${Verification.toMarkdown(verdict)}` })
    yield* Briefs.log("verified", { brief: path, isPassed })
  },
  (verifying, { path }) =>
    Effect.catch(verifying, ({ message }) =>
      Effect.flatMap(mask(message), (cause) => Briefs.log("unverified", { brief: path, cause })),
    ),
)

const READY_MS = Time.HOUR

/** What to tell the user, and the verification, which is for afterwards. */
export const writeOnRequest = Effect.fnUntraced(function* (gather: Gather, order: Omit<Order, "kind">) {
  const language = yield* Settings.language
  const showFor = (ms: number, text: string, key: HandoffKey.HandoffKey) =>
    Effect.flatMap(Clock.currentTimeMillis, (now) => HandoffSession.show({ text, until: now + ms }, key))
  yield* showFor(
    AutoHandoff.FACTS_MS + (yield* Settings.get(HandoffSettings.modelSeconds)) * Time.SECOND,
    HandoffMessages.writing[language],
    HandoffKey.UNDER_WAY,
  )
  const written = yield* Effect.result(write(gather, { ...order, kind: "manual" })).pipe(
    Effect.onInterrupt(() => HandoffSession.show(undefined)),
  )
  if (Result.isFailure(written)) {
    yield* HandoffSession.show(undefined)
    return { text: HandoffMessages.notSaved[language](written.failure.message), verify: Effect.void }
  }
  yield* showFor(READY_MS, HandoffMessages.ready[language], HandoffKey.SAVED)
  const { path, shortfall } = written.success
  const saved = HandoffMessages.saved[language](Path.abbreviate(path, (yield* Environment).folders.home))
  return {
    text: shortfall === undefined ? saved : `${HandoffMessages.factsOnly[language](shortfall)} ${saved}`,
    verify: verify(written.success),
  }
})

// A capture in a process of its own, which a hook has started.

const manual = Effect.fnUntraced(function* (order: Order) {
  const { text, verify } = yield* writeOnRequest(GatherFacts.gather, order)
  yield* HandoffSession.whileAlive(Session.update(HandoffProgress.captureDocument, () => ({ text })))
  yield* verify
})

export const writeAndReport = Effect.fnUntraced(function* (order: Order) {
  const { session: id, cwd, project, transcript } = order.subject
  if (order.kind === "manual")
    return yield* Effect.provide(
      manual(order),
      Session.layerOnDisk({ id, cwd, project, transcript, driver: "classic" }),
    )
  yield* Effect.catch(write(GatherFacts.gather, order), ({ message }) =>
    Briefs.log("failed", { session: id, kind: order.kind, cause: message }),
  )
})
