import * as Effect from "effect/Effect"
import * as Machine from "../../domain/hud/Machine.ts"
import type { Base } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import { Processes } from "../../services/Processes.ts"
import * as Log from "../../services/Log.ts"

const read = (path: string) =>
  Files.use((files) => files.read(path)).pipe(Log.orElseQuietly("The name of the system is unknown.", undefined))

export const identify: Effect.Effect<Machine.Machine, never, Base> = Effect.gen(function* () {
  const { platform, variables } = yield* Environment
  const release = platform === "linux" ? ((yield* read("/etc/os-release")) ?? (yield* read("/usr/lib/os-release"))) : ""
  const { name: hostName } = yield* Processes.use((processes) => processes.machine)
  return Machine.identify({ platform, hostName, release: release ?? "", isWsl: Boolean(variables.WSL_DISTRO_NAME) })
})
