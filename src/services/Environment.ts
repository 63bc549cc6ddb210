import * as Context from "effect/Context"
import type { Folders } from "../domain/host/Folders.ts"
import type { Platform } from "../domain/host/Platform.ts"
import type { Variables } from "../domain/host/Variables.ts"

/** What is fixed for the life of the process. */
export class Environment extends Context.Service<
  Environment,
  {
    readonly variables: Variables
    readonly folders: Folders
    readonly platform: Platform
    /** The session's starting folder, or the folder that the CLI was called in. */
    readonly cwd: string
    /** The plugin's folder. `dist/main.cjs` in it is the CLI. */
    readonly pluginRoot: string
    /** How to start Node. */
    readonly node: string
  }
>()("watchdeck/Environment") {}
