import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Path from "../../domain/base/Path.ts"
import { Watcher } from "../Watcher.ts"
import { attempt } from "./Files.ts"

const fs = process.getBuiltinModule("node:fs")

/** Ends when the watch fails, or when something happens to the folder itself. */
const watchOnce = (folder: string, report: (path: string) => void) =>
  Effect.acquireUseRelease(
    attempt(folder, () => fs.watch(folder)),
    (watcher) =>
      Effect.callback<"failed" | "touched">((resume) => {
        watcher.on("error", () => resume(Effect.succeed("failed")))
        watcher.on("change", (kind, name) => {
          if (kind === "rename" && name === Path.name(folder)) resume(Effect.succeed("touched"))
          else report(typeof name === "string" ? `${folder}/${name}` : folder)
        })
        report(folder)
      }),
    (watcher) => Effect.sync(() => watcher.close()),
  )

/**
 * Node reports a folder that was removed just like one whose mode was set, which Claude Code does to its own at every
 * start. So the watch is opened again at once, and that fails if the folder is gone.
 */
export const layer: Layer.Layer<Watcher> = Layer.succeed(Watcher, {
  watch: (folder, report) =>
    watchOnce(folder, report).pipe(
      Effect.repeat({ while: (end) => end === "touched" }),
      Effect.ignore({ log: "Info", message: "A folder cannot be watched, and is polled." }),
    ),
})
