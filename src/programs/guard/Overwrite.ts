/** Finds a call that would write a placeholder over the token that it stands for. */
import * as Effect from "effect/Effect"
import type { Call } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import type { Finding } from "../../domain/gate/Finding.ts"
import * as SeenTokens from "../../domain/guard/SeenTokens.ts"
import * as Placeholder from "../../domain/shield/Placeholder.ts"
import type { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import * as CallEdits from "./CallEdits.ts"

/** Used where the target cannot be read, as in a shell command. Then any placeholder of this session counts. */
const wasShown = (digests: ReadonlyArray<string>): Effect.Effect<boolean, never, Session.Session> =>
  Effect.map(Session.read(SeenTokens.document), (seen) => digests.some((digest) => seen?.digests.includes(digest)))

export const findings = Effect.fnUntraced(function* (
  call: Call,
): Effect.fn.Return<ReadonlyArray<Finding>, never, Environment | Files | Session.Session | Settings.Settings> {
  const decoded = ToolCall.decode(call)
  const edit = decoded._tag === "Edit" ? decoded : undefined
  const digests = Placeholder.digestsIn(decoded._tag === "Shell" ? decoded.command : (edit?.written ?? ""))
  if (digests.length === 0) return []
  const file = yield* CallEdits.target(call)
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
