import * as Effect from "effect/Effect"
import type { Finding } from "../../domain/gate/Finding.ts"
import * as Overwrite from "../../domain/guard/Overwrite.ts"
import * as ToolInput from "../../domain/guard/ToolInput.ts"
import type { Call } from "../../domain/session/Event.ts"
import * as Placeholder from "../../domain/shield/Placeholder.ts"
import * as Seen from "../../domain/shield/Seen.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import { Files } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import * as Collisions from "./Collisions.ts"

/** Where the target cannot be read, as in a shell command, any placeholder that this session was shown counts. */
const wasShown = (digests: ReadonlyArray<string>): Effect.Effect<boolean, never, Session.Session> =>
  Effect.map(Session.read(Seen.document), (seen) => digests.some((digest) => seen?.digests.includes(digest)))

/** Objects to a call that would write a placeholder over the token that it stands for. */
export const findings = Effect.fnUntraced(function* (
  call: Call,
): Effect.fn.Return<ReadonlyArray<Finding>, never, InSession> {
  const edit = ToolInput.edit(call)
  const digests = Placeholder.digestsIn(edit?.written ?? (ToolInput.isShell(call.tool) ? ToolInput.subject(call) : ""))
  if (digests.length === 0) return []
  const file = yield* Collisions.target(call)
  const isLoss =
    edit === undefined || file === undefined
      ? yield* wasShown(digests)
      : yield* Files.use((files) => files.read(file)).pipe(
          Effect.map((current = "") => Overwrite.losesToken(edit, current)),
          Effect.catch((error) =>
            Effect.andThen(Effect.logInfo("An edited file could not be read.", error), wasShown(digests)),
          ),
        )
  return isLoss ? [Overwrite.finding(edit?.path ?? `sha256:${digests[0]}`, yield* Config.language)] : []
})
