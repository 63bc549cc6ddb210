/** Has a second model call check a brief, and appends the verdict to it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import * as HandoffSettings from "../../domain/handoff/HandoffSettings.ts"
import * as Prompts from "../../domain/handoff/Prompts.ts"
import * as Verification from "../../domain/handoff/Verification.ts"
import * as Log from "../../services/Log.ts"
import { ModelCalls, ModelError, within } from "../../services/ModelCalls.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as Briefs from "./Briefs.ts"
import * as Capture from "./Capture.ts"
import * as HandoffLog from "./HandoffLog.ts"

const VERIFIER_MS = 60 * Time.SECOND

/** Never fails, because a brief is still usable without a verdict. */
export const verify = Effect.fnUntraced(
  function* ({ _tag, folder, id, path }: Capture.Saved) {
    if (_tag !== "Full" || (yield* Settings.get(HandoffSettings.skipVerifier))) return
    const judged = yield* Briefs.read(folder, id)
    if (judged === undefined) return
    const name = yield* Settings.get(HandoffSettings.model)
    const reply = yield* ModelCalls.use(({ ask }) => ask(name, Prompts.verify(judged.body))).pipe(within(VERIFIER_MS))
    const verdict = Verification.fromReply(yield* Capture.mask(reply))
    if (verdict === undefined) return yield* new ModelError({ reason: "unusable", message: "no verdict was given" })
    const isPassed = Verification.isPassed(verdict)
    const record = { at: yield* Clock.currentTimeMillis, brief: path, model: name, isPassed, parts: verdict }
    yield* State.use((state) => state.save(`${folder.work}/${id}/verification.json`, record)).pipe(
      Log.ignore("A brief's verification was not saved."),
    )
    // Meanwhile the user may have edited or discarded the brief.
    const brief = (yield* Briefs.list(folder, judged.at)).briefs.find((it) => it.id === id)
    if (brief) yield* Briefs.put(folder, { ...brief, body: `${brief.body}\n\n${Verification.toMarkdown(verdict)}` })
    yield* HandoffLog.write("verified", { brief: path, isPassed })
  },
  (verifying, { path }) =>
    Effect.catch(verifying, ({ message }) =>
      Effect.flatMap(Capture.mask(message), (cause) => HandoffLog.write("unverified", { brief: path, cause })),
    ),
)
