/** What Claude Code says about one of its sessions. */
import * as Effect from "effect/Effect"
import * as SessionFile from "../../domain/claude/SessionFile.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

/** The text of the session's file, if there is one. */
export const text = Effect.fnUntraced(
  function* (owner: SessionFile.Owner | undefined) {
    if (!owner?.pid) return undefined
    const path = `${SessionFile.folder((yield* Environment).folders, owner)}/${owner.pid}.json`
    return yield* Files.use((files) => files.read(path, SessionFile.MAX_BYTES))
  },
  Log.orElse("Claude Code's session file could not be read.", undefined),
)

export const read = (
  owner: SessionFile.Owner | undefined,
): Effect.Effect<SessionFile.SessionFile | undefined, never, Environment | Files> =>
  Effect.map(text(owner), (file) => (file === undefined ? undefined : SessionFile.decode(file)))
