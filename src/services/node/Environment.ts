/** What this process knows about its surroundings. */
import * as Path from "../../domain/base/Path.ts"
import * as System from "../../domain/base/System.ts"
import type { Environment } from "../Environment.ts"

const PLATFORMS: Partial<Record<NodeJS.Platform, Environment["Service"]["platform"]>> = {
  darwin: "macos",
  win32: "windows",
}

/** `cwd` is the project whose settings apply. */
export const make = (cwd: string, variables: System.Variables = process.env): Environment["Service"] => ({
  variables,
  folders: System.folders(
    variables.HOME ? variables : { ...variables, HOME: process.getBuiltinModule("node:os").homedir() },
    PLATFORMS[process.platform],
  ),
  platform: PLATFORMS[process.platform] ?? "linux",
  cwd: Path.normalise(cwd),
  // Every bundle lies in plugin/dist.
  pluginRoot: Path.parent(Path.parent(Path.normalise(__filename))),
  node: process.execPath,
  nodeVersion: process.version,
})
