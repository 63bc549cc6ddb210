/**
 * The services for the engine, the classic hooks, the status line and the deck, written directly over Node.
 * Each is a new process that must start quickly, and docs/figures.md shows what Effect's own services would cost it.
 */
import * as Context from "effect/Context"
import * as Layer from "effect/Layer"
import * as Core from "../Core.ts"
import { Environment } from "../Environment.ts"
import { Files } from "../Files.ts"
import { Processes } from "../Processes.ts"
import * as NodeFiles from "./Files.ts"
import * as NodeProcesses from "./Processes.ts"

export const core = (environment: Environment["Service"]): Layer.Layer<Core.Core> =>
  Core.over(
    Layer.succeedContext(
      Context.make(Environment, environment).pipe(
        Context.add(Files, NodeFiles.service),
        Context.add(Processes, NodeProcesses.service),
      ),
    ),
  )
