/** The services for classic hooks, the status line and the CLI. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Folders from "../../domain/host/Folders.ts"
import * as Path from "../../domain/host/Path.ts"
import * as Core from "../Core.ts"
import { Environment } from "../Environment.ts"
import { Files } from "../Files.ts"
import { Processes } from "../Processes.ts"
import * as NodeFiles from "./Files.ts"
import * as NodeProcesses from "./Processes.ts"

/** `cwd` is the project whose settings hold. */
export const environment = (cwd: string): Environment["Service"] => {
  const variables = process.env
  return {
    variables,
    folders: Folders.from(
      variables.HOME ? variables : { ...variables, HOME: process.getBuiltinModule("node:os").homedir() },
    ),
    platform: process.platform === "darwin" ? "macos" : process.platform === "win32" ? "windows" : "linux",
    cwd: Path.normalise(cwd),
    // Every bundle lies in plugin/dist.
    pluginRoot: Path.parent(Path.parent(Path.normalise(__filename))),
    node: process.execPath,
  }
}

export const services = (within: Environment["Service"]): Effect.Effect<Context.Context<Core.Core>> => {
  const base = Context.make(Environment, within).pipe(
    Context.add(Files, NodeFiles.service),
    Context.add(Processes, NodeProcesses.service),
  )
  return Effect.map(Effect.provideContext(Core.derived, base), Context.merge(base))
}

export const core = (cwd: string): Layer.Layer<Core.Core> => Layer.effectContext(services(environment(cwd)))
