/** What Claude Code says about one of its sessions. */
import * as Effect from "effect/Effect"
import * as HostSession from "../../domain/deck/HostSession.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"

export const read = Effect.fnUntraced(
  function* (pid: number | null) {
    if (pid === null) return undefined
    const path = HostSession.path((yield* Environment).folders, pid)
    return HostSession.decode((yield* Files.use((files) => files.read(path, HostSession.MAX_BYTES))) ?? "")
  },
  Effect.orElseSucceed(() => undefined),
)
