/** Keeps tokens in tool results from the model, and reports each one to the owner once. */
import * as Effect from "effect/Effect"
import type { Call } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import type { Finding } from "../../domain/gate/Finding.ts"
import * as SeenTokens from "../../domain/guard/SeenTokens.ts"
import * as Placeholder from "../../domain/shield/Placeholder.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as ShieldMessages from "../../domain/shield/ShieldMessages.ts"
import type { InSession } from "../../services/Core.ts"
import { Files } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import * as Collisions from "./Collisions.ts"

const MOST_TOASTS = 10

type Services = Settings.Settings | Session.Session | SessionUi

const report = Effect.fnUntraced(function* (
  removed: ReadonlyArray<Placeholder.Removed>,
  message: typeof ShieldMessages.rotate,
) {
  const { toast } = yield* SessionUi
  const language = yield* Settings.language
  const fresh = yield* Session.modify(SeenTokens.document, (seen) => SeenTokens.add(seen, removed))
  for (const { kind, digest } of fresh.slice(0, MOST_TOASTS)) yield* toast(message[language](kind, digest))
  if (fresh.length > MOST_TOASTS) yield* toast(ShieldMessages.more[language](fresh.length - MOST_TOASTS))
})

/** The result with placeholders, or nothing if it holds no token. */
export const result = Effect.fnUntraced(function* (json: unknown): Effect.fn.Return<unknown, never, Services> {
  const { value, removed } = Shield.redactJson(json, yield* Settings.language)
  if (removed.length === 0) return undefined
  yield* report(removed, ShieldMessages.rotate)
  return value
})

/** Tells the owner about the tokens in a result that cannot be replaced. */
export const reportLeak = Effect.fnUntraced(function* (json: unknown): Effect.fn.Return<void, never, Services> {
  const { removed } = Shield.redactJson(json, "en")
  if (removed.length > 0) yield* report(removed, ShieldMessages.leaked)
})

/** Used where the target cannot be read, as in a shell command. Then any placeholder of this session counts. */
const wasShown = (digests: ReadonlyArray<string>): Effect.Effect<boolean, never, Session.Session> =>
  Effect.map(Session.read(SeenTokens.document), (seen) => digests.some((digest) => seen?.digests.includes(digest)))

/** Gives a finding for a call that would write a placeholder over the token that it stands for. */
export const overwriteFindings = Effect.fnUntraced(function* (
  call: Call,
): Effect.fn.Return<ReadonlyArray<Finding>, never, InSession> {
  const decoded = ToolCall.decode(call)
  const edit = decoded._tag === "Edit" ? decoded : undefined
  const digests = Placeholder.digestsIn(decoded._tag === "Shell" ? decoded.command : (edit?.written ?? ""))
  if (digests.length === 0) return []
  const file = yield* Collisions.target(call)
  const isLoss =
    edit === undefined || file === undefined
      ? yield* wasShown(digests)
      : yield* Files.use((files) => files.read(file)).pipe(
          Effect.map((current = "") => SeenTokens.isLostBy(edit, current)),
          Effect.catch((error) =>
            Effect.andThen(Effect.logInfo("An edited file could not be read.", error), wasShown(digests)),
          ),
        )
  return isLoss ? [SeenTokens.overwriteFinding(edit?.path ?? `sha256:${digests[0]}`, yield* Settings.language)] : []
})
