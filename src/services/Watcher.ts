import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"

export class Watcher extends Context.Service<
  Watcher,
  {
    /**
     * Reports the path of each entry that changes, and the folder itself once watching has begun. A file can be watched too.
     * It ends when the folder cannot be watched, or no longer can.
     */
    readonly watch: (folder: string, report: (path: string) => void) => Effect.Effect<void>
  }
>()("watchdeck/Watcher") {}
