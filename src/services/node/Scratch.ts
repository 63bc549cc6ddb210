/** The services over a temporary home folder, which is removed afterwards. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Path from "../../domain/base/Path.ts"
import * as System from "../../domain/base/System.ts"
import type * as Core from "../Core.ts"
import { Environment } from "../Environment.ts"
import type { FileError } from "../Files.ts"
import * as Log from "../Log.ts"
import * as Files from "./Files.ts"
import * as NodeLayer from "./Layer.ts"

const fs = process.getBuiltinModule("node:fs")

const folder = Effect.acquireRelease(
  Effect.suspend(() => {
    const parent = process.getBuiltinModule("node:os").tmpdir()
    return Files.attempt(parent, () => Path.normalise(fs.mkdtempSync(`${parent}/watchdeck-demo-`)))
  }),
  (home) =>
    Files.attempt(home, () => fs.rmSync(home, { recursive: true, force: true })).pipe(
      Log.ignore("The demo's folder could not be removed."),
    ),
)

export const core: Layer.Layer<Core.Core, FileError, Environment> = Layer.unwrap(
  Effect.gen(function* () {
    const home = yield* folder
    return NodeLayer.core({ ...(yield* Environment), folders: System.folders({ HOME: home }), cwd: home })
  }),
)
