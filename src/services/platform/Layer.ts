/** The services for the CLI, over Effect's own. */
import * as NodeChildProcessSpawner from "@effect/platform-node/NodeChildProcessSpawner"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodePath from "@effect/platform-node/NodePath"
import * as Layer from "effect/Layer"
import * as Core from "../Core.ts"
import { Environment } from "../Environment.ts"
import type { Files } from "../Files.ts"
import type { Processes } from "../Processes.ts"
import * as PlatformFiles from "./Files.ts"
import * as PlatformProcesses from "./Processes.ts"

const machine: Layer.Layer<Files | Processes> = Layer.merge(PlatformFiles.layer, PlatformProcesses.layer).pipe(
  Layer.provide(NodeChildProcessSpawner.layer),
  Layer.provide([NodeFileSystem.layer, NodePath.layer]),
)

export const core = (environment: Environment["Service"]): Layer.Layer<Core.Core> =>
  Core.over(Layer.merge(machine, Layer.succeed(Environment, environment)))
