import * as Context from "effect/Context"
import type { Folders, Platform, Variables } from "../domain/base/System.ts"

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
    /** What `process.version` says. */
    readonly nodeVersion: string
  }
>()("watchdeck/Environment") {}
