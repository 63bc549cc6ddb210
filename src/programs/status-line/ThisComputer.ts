/** Finds out which computer and system this is, for the `machine` segment and the `auto` theme. */
import * as Effect from "effect/Effect"
import * as Computer from "../../domain/status-line/Computer.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { Processes } from "../../services/Processes.ts"

const readRelease = (path: string) =>
  Files.use((files) => files.read(path)).pipe(Log.orElseQuietly("The name of the system is unknown.", undefined))

export const identify: Effect.Effect<Computer.Computer, never, Environment | Files | Processes> = Effect.gen(
  function* () {
    const { platform, variables } = yield* Environment
    const release =
      platform === "linux"
        ? ((yield* readRelease("/etc/os-release")) ?? (yield* readRelease("/usr/lib/os-release")))
        : ""
    const { name: hostName } = yield* Processes.use((processes) => processes.machine)
    return Computer.identify({ platform, hostName, release: release ?? "", isWsl: Boolean(variables.WSL_DISTRO_NAME) })
  },
)
