/** Writes a brief. Each step replaces the file whole, so a killed process leaves the text of its last step. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Text from "../../domain/base/Text.ts"
import * as Time from "../../domain/base/Time.ts"
import type * as Brief from "../../domain/handoff/Brief.ts"
import * as BriefParts from "../../domain/handoff/BriefParts.ts"
import * as HandoffSettings from "../../domain/handoff/HandoffSettings.ts"
import * as Prompts from "../../domain/handoff/Prompts.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import type { Files, FileError } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { ModelCalls, ModelError, within } from "../../services/ModelCalls.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as Briefs from "./Briefs.ts"
import { type Facts, FactSource } from "./FactSource.ts"
import * as HandoffLog from "./HandoffLog.ts"
import type { Subject } from "./HandoffSession.ts"

const LONGEST_DRAFT = 100_000

export interface Order {
  readonly subject: Subject
  readonly kind: Brief.Kind
  readonly focus?: string
  readonly isFactsOnly?: boolean
  /** The id of a brief that this one replaces. */
  readonly replaces?: string
}

/** `shortfall` says why the model's five parts are missing. */
export type Saved = {
  readonly folder: Briefs.BriefFolder
  readonly id: string
  readonly path: string
  readonly transcript: Facts["transcript"]
} & ({ readonly _tag: "Full" } | { readonly _tag: "Incomplete"; readonly shortfall: string })
type Saving = Effect.fn.Return<Saved, FileError, Files | Settings.Settings | State>
type Content = Brief.Header["content"]

export const mask = (text: string) => Effect.map(Settings.language, (language) => Shield.mask(text, language))

const draft = Effect.fnUntraced(function* ({ facts, excerpt }: Facts, focus: string) {
  const model = yield* ModelCalls
  const name = yield* Settings.get(HandoffSettings.model)
  const prompt = Prompts.write(facts, focus)
  const fromExcerpt: Effect.Effect<string, ModelError> =
    excerpt === ""
      ? new ModelError({ reason: "no input", message: "there is no conversation to read" })
      : model.ask(name, Prompts.withExcerpt(excerpt, prompt))
  const reply = yield* model.fork(prompt).pipe(
    // A conversation that has filled its window has no room for one more prompt.
    Effect.catch((error) => (excerpt === "" ? error : Effect.undefined)),
    Effect.flatMap((forked) => (forked === undefined ? fromExcerpt : Effect.succeed(forked))),
    within((yield* Settings.get(HandoffSettings.modelSeconds)) * Time.SECOND),
  )
  return BriefParts.bestDraft(Text.clip(yield* mask(reply), LONGEST_DRAFT))
})

export const write = Effect.fnUntraced(function* ({ subject, kind, ...order }: Order) {
  const folder = yield* Briefs.of(subject.project)
  const at = yield* Clock.currentTimeMillis
  const gathered = yield* FactSource.use(({ gather }) => gather(subject))
  const focus = yield* mask(order.focus ?? "")
  const id = order.replaces ?? (yield* Briefs.reserve(folder, at))
  const { session, terminal, cwd } = subject
  const task = (yield* State.use((state) => state.load(Beacon.document.path(session), Beacon.Beacon)))?.task

  const put = (content: Content, text = "") => {
    const body = [`# Handoff ${id}`, focus && `Focus: ${Text.plain(focus)}`, text, gathered.facts]
    const header = { id, at, kind, content, session, terminal, cwd, task, head: gathered.head }
    return Briefs.put(folder, { ...header, body: body.filter((part) => part !== "").join("\n\n") })
  }
  const finish = Effect.fnUntraced(function* (content: Content, text: string, cause?: string): Saving {
    yield* put(content, text)
    const shortfall = cause && Text.clip(yield* mask(cause), 200)
    const file = { folder, id, path: Briefs.pathOf(folder, id), transcript: gathered.transcript }
    yield* HandoffLog.write("captured", { session, brief: file.path, kind, content, shortfall })
    return shortfall === undefined ? { _tag: "Full", ...file } : { _tag: "Incomplete", ...file, shortfall }
  })

  if (order.isFactsOnly) return yield* finish("facts", "", "it was not asked")
  yield* put("writing")
  const drafted = yield* Effect.result(draft(gathered, focus)).pipe(
    Effect.onInterrupt(() =>
      finish("facts", "", "it was stopped").pipe(Log.ignore("The facts of a stopped handoff were not saved.")),
    ),
  )
  if (Result.isFailure(drafted)) return yield* finish("facts", "", drafted.failure.message)
  const { text, isWhole } = drafted.success
  return yield* isWhole ? finish("full", text) : finish("partial", text, "its answer lacks some of the five parts")
})
