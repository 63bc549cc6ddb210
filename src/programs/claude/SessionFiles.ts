/** What Claude Code says about one of its sessions. */
import * as Effect from "effect/Effect"
import * as SessionFile from "../../domain/claude/SessionFile.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

/** The text of the session's file, if there is one. */
export const text = Effect.fnUntraced(
  function* (pid: number | null) {
    if (pid === null) return undefined
    const path = SessionFile.path((yield* Environment).folders, pid)
    return yield* Files.use((files) => files.read(path, SessionFile.MAX_BYTES))
  },
  Log.orElse("Claude Code's session file could not be read.", undefined),
)

export const read = (
  pid: number | null,
): Effect.Effect<SessionFile.SessionFile | undefined, never, Environment | Files> =>
  Effect.map(text(pid), (file) => (file === undefined ? undefined : SessionFile.decode(file)))
