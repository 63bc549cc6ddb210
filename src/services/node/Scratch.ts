/** The services over a home folder that is made for the occasion, and removed after it. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Folders from "../../domain/host/Folders.ts"
import * as Path from "../../domain/host/Path.ts"
import type * as Core from "../Core.ts"
import { Environment } from "../Environment.ts"
import type { FileError } from "../Files.ts"
import * as Files from "./Files.ts"
import * as NodeLayer from "./Layer.ts"
import * as Log from "../Log.ts"

const fs = process.getBuiltinModule("node:fs")

const folder = Effect.acquireRelease(
  Effect.suspend(() => {
    const parent = process.getBuiltinModule("node:os").tmpdir()
    return Files.attempt(parent, () => Path.normalise(fs.mkdtempSync(`${parent}/watchdeck-demo-`)))
  }),
  (home) =>
    Files.attempt(home, () => fs.rmSync(home, { recursive: true, force: true })).pipe(
      Log.ignore("The demo's folder stays."),
    ),
)

export const core: Layer.Layer<Core.Core, FileError, Environment> = Layer.unwrap(
  Effect.gen(function* () {
    const home = yield* folder
    return NodeLayer.core({ ...(yield* Environment), folders: Folders.from({ HOME: home }), cwd: home })
  }),
)
