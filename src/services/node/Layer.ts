/** The services for classic hooks, the status line and the CLI. */
import * as Layer from "effect/Layer"
import * as Folders from "../../domain/host/Folders.ts"
import * as Path from "../../domain/host/Path.ts"
import * as Core from "../Core.ts"
import { Environment } from "../Environment.ts"
import * as Files from "./Files.ts"
import * as Processes from "./Processes.ts"

/** `cwd` is the project whose settings hold. */
export const core = (cwd: string): Layer.Layer<Core.Core> => {
  const variables = process.env
  const environment = Layer.sync(Environment, (): Environment["Service"] => ({
    variables,
    folders: Folders.from(
      variables.HOME ? variables : { ...variables, HOME: process.getBuiltinModule("node:os").homedir() },
    ),
    platform: process.platform === "darwin" ? "macos" : process.platform === "win32" ? "windows" : "linux",
    cwd: Path.normalise(cwd),
    // Every bundle lies in plugin/dist.
    pluginRoot: Path.join(__filename, "../.."),
    node: process.execPath,
  }))
  return Core.over(environment.pipe(Layer.provideMerge(Files.layer), Layer.provideMerge(Processes.layer)))
}
