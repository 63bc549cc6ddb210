/** Keeps tokens in tool results from the model, and tells the owner of each once. */
import * as Effect from "effect/Effect"
import * as Say from "../../domain/messages/Shield.ts"
import type { Removed } from "../../domain/shield/Placeholder.ts"
import * as Seen from "../../domain/shield/Seen.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as Config from "../../services/Config.ts"
import * as Session from "../../services/Session.ts"
import { Surface } from "../../services/Surface.ts"

const MOST_TOASTS = 10

type Services = Config.Config | Session.Session | Surface

const report = Effect.fnUntraced(function* (removed: ReadonlyArray<Removed>, message: typeof Say.rotate) {
  const { toast } = yield* Surface
  const language = yield* Config.language
  const fresh = yield* Session.modify(Seen.document, (seen) => Seen.add(seen, removed))
  for (const { kind, digest } of fresh.slice(0, MOST_TOASTS)) yield* toast(message[language](kind, digest))
  if (fresh.length > MOST_TOASTS) yield* toast(Say.more[language](fresh.length - MOST_TOASTS))
})

/** The result with placeholders, or nothing if it holds no token. */
export const result = Effect.fnUntraced(function* (json: unknown): Effect.fn.Return<unknown, never, Services> {
  const { value, removed } = Shield.redactJson(json, yield* Config.language)
  if (removed.length === 0) return undefined
  yield* report(removed, Say.rotate)
  return value
})

/** For a result that cannot be replaced: all that is left is to say so. */
export const reportLeak = Effect.fnUntraced(function* (json: unknown): Effect.fn.Return<void, never, Services> {
  const { removed } = Shield.redactJson(json, "en")
  if (removed.length > 0) yield* report(removed, Say.leaked)
})
