/** Writes a brief. Each step replaces the file whole, so whatever ends the process, the last step's text is there. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type * as Brief from "../../domain/handoff/Brief.ts"
import type { Material, Subject } from "../../domain/handoff/Material.ts"
import * as Parts from "../../domain/handoff/Parts.ts"
import * as Prompts from "../../domain/handoff/Prompts.ts"
import * as Verification from "../../domain/handoff/Verification.ts"
import * as Settings from "../../domain/settings/Handoff.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as Text from "../../domain/text/Text.ts"
import * as Time from "../../domain/text/Time.ts"
import * as Config from "../../services/Config.ts"
import type { Core } from "../../services/Core.ts"
import type { FileError } from "../../services/Files.ts"
import { Model, ModelError, within } from "../../services/Model.ts"
import { State } from "../../services/State.ts"
import * as Filing from "./Filing.ts"
import * as Journal from "./Journal.ts"
import * as Shelf from "./Shelf.ts"
import * as Log from "../../services/Log.ts"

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
  readonly shelf: Shelf.Shelf
  readonly id: string
  readonly path: string
  /** Why the brief is not a full one. */
  readonly shortfall: string | undefined
}

const mask = (text: string) => Effect.map(Config.language, (language) => Shield.mask(text, language))

const draft = Effect.fnUntraced(function* ({ facts, excerpt }: Material, focus: string) {
  const model = yield* Model
  const name = yield* Config.get(Settings.model)
  const prompt = Prompts.write(facts, focus)
  const fromExcerpt: Effect.Effect<string, ModelError> =
    excerpt === ""
      ? new ModelError({ message: "there is no conversation to read" })
      : model.ask(name, Prompts.withExcerpt(excerpt, prompt))
  const reply = yield* model.fork(prompt).pipe(
    // A conversation that has filled its window has no room for one more prompt.
    Effect.catch((error) => (excerpt === "" ? error : Effect.undefined)),
    Effect.flatMap((forked) => (forked === undefined ? fromExcerpt : Effect.succeed(forked))),
    within((yield* Config.get(Settings.modelSeconds)) * Time.SECOND),
  )
  return Parts.bestDraft(Text.clip(yield* mask(reply), LONGEST_DRAFT))
})

export const write = Effect.fnUntraced(function* (
  gather: Gather,
  { subject, kind, ...order }: Order,
): Effect.fn.Return<Saved, FileError, Core | Model> {
  const shelf = yield* Shelf.of(subject.project)
  const at = yield* Clock.currentTimeMillis
  const material = yield* gather(subject)
  const focus = yield* mask(order.focus ?? "")
  const id = yield* Filing.reserve(shelf, at)
  const { session, terminal } = subject

  const put = (content: Brief.Header["content"], text = "") => {
    const body = [`# Handoff ${id}`, focus && `Focus: ${Text.plain(focus)}`, text, material.facts]
    const header = { id, at, kind, content, session, terminal, head: material.head }
    return Filing.put(shelf, { ...header, body: body.filter((part) => part !== "").join("\n\n") })
  }
  const finish = Effect.fnUntraced(function* (content: Brief.Header["content"], text: string, cause?: string) {
    yield* put(content, text)
    const shortfall = cause && Text.clip(yield* mask(cause), 200)
    yield* Journal.log("captured", { session, brief: Shelf.pathOf(shelf, id), kind, content, shortfall })
    return { shelf, id, path: Shelf.pathOf(shelf, id), shortfall }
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
    if (shortfall !== undefined || (yield* Config.get(Settings.skipVerifier))) return
    const judged = yield* Shelf.read(shelf, id)
    if (judged === undefined) return
    const name = yield* Config.get(Settings.model)
    const reply = yield* Model.use(({ ask }) => ask(name, Prompts.verify(judged.body))).pipe(within(VERIFIER_MS))
    const verdict = Verification.fromReply(yield* mask(reply))
    if (verdict === undefined) return yield* new ModelError({ message: "the answer is no verdict" })
    const isPassed = Verification.isPassed(verdict)
    const record = { at: yield* Clock.currentTimeMillis, brief: path, model: name, isPassed, parts: verdict }
    yield* State.use((state) => state.save(`${shelf.work}/${id}/verification.json`, record)).pipe(
      Log.ignore("A brief's verification was not saved."),
    )
    // Meanwhile the user may have edited or discarded the brief.
    const brief = (yield* Shelf.list(shelf, judged.at)).briefs.find((it) => it.id === id)
    if (brief) yield* Filing.put(shelf, { ...brief, body: `${brief.body}\n\n${Verification.toMarkdown(verdict)}` })
    yield* Journal.log("verified", { brief: path, isPassed })
  },
  (verifying, { path }) =>
    Effect.catch(verifying, ({ message }) =>
      Effect.flatMap(mask(message), (cause) => Journal.log("unverified", { brief: path, cause })),
    ),
)
