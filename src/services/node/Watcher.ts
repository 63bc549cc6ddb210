import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Path from "../../domain/base/Path.ts"
import { Watcher } from "../Watcher.ts"
import { attempt } from "./Files.ts"

const fs = process.getBuiltinModule("node:fs")

export const layer: Layer.Layer<Watcher> = Layer.succeed(Watcher, {
  watch: (folder, report) =>
    Effect.acquireUseRelease(
      attempt(folder, () => fs.watch(folder)),
      (watcher) =>
        Effect.callback<void>((resume) => {
          watcher.on("error", () => resume(Effect.void))
          watcher.on("change", (kind, name) => {
            // The folder's own name means that it was removed or moved, and the watch with it.
            if (kind === "rename" && name === Path.name(folder)) resume(Effect.void)
            else report(typeof name === "string" ? `${folder}/${name}` : folder)
          })
          report(folder)
        }),
      (watcher) => Effect.sync(() => watcher.close()),
    ).pipe(Effect.ignore({ log: "Info", message: "A folder cannot be watched, and is polled." })),
})
