/** The test layer: every service in memory, with handles that let a test prepare and inspect it. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as Liveness from "../../domain/base/Liveness.ts"
import * as System from "../../domain/base/System.ts"
import type { Identity } from "../../domain/claude/Identity.ts"
import * as Core from "../Core.ts"
import { Environment } from "../Environment.ts"
import { type Argv, type Options, type Output, ProcessError, Processes } from "../Processes.ts"
import * as Session from "../Session.ts"
import { type Denied, NoDialog, type Question, SessionUi } from "../SessionUi.ts"
import { Watcher } from "../Watcher.ts"
import * as MemoryFiles from "./Files.ts"

export const HOME = "/home/dev"
export const PROJECT = `${HOME}/project`

export interface Scene {
  /** Text by absolute path. */
  readonly files?: Readonly<Record<string, string>>
  /** Another world's disk, for a second session on the same machine. */
  readonly disk?: MemoryFiles.Disk
  readonly variables?: System.Variables
  readonly identity?: Partial<Identity>
  readonly isAttended?: boolean
  /** Stands in for every program, git too. Without it, none is installed. */
  readonly run?: (argv: Argv, options: Options) => Effect.Effect<Output, ProcessError>
  /** Stands in for the user. Without it, no dialog opens. */
  readonly ask?: (question: Question) => Effect.Effect<number | undefined, NoDialog | Denied>
  /** The start time of each living process. */
  readonly processes?: ReadonlyMap<number, string>
}

export interface World {
  readonly layer: Layer.Layer<Core.InSession | Watcher>
  readonly disk: MemoryFiles.Disk
  readonly toasts: ReadonlyArray<string>
  readonly told: ReadonlyArray<string>
  readonly logged: ReadonlyArray<string>
  readonly detached: ReadonlyArray<Argv>
}

export const make = (scene: Scene = {}): World => {
  const disk = scene.disk ?? new Map()
  for (const [path, text] of Object.entries(scene.files ?? {})) disk.set(path, { text, mtimeMs: 0 })
  const [toasts, told, logged]: [Array<string>, Array<string>, Array<string>] = [[], [], []]
  const detached: Array<Argv> = []
  const variables = { HOME, ...scene.variables }
  const identity: Identity = {
    id: "session-1",
    cwd: PROJECT,
    project: PROJECT,
    transcript: undefined,
    driver: "mod",
    ...scene.identity,
  }

  const liveness = (pid: number): Liveness.Liveness => {
    const start = scene.processes?.get(pid)
    return start === undefined ? Liveness.dead : { _tag: "Alive", start }
  }

  const base = Layer.mergeAll(
    MemoryFiles.layer(disk),
    Layer.succeed(Environment, {
      variables,
      folders: System.folders(variables),
      platform: "linux",
      cwd: identity.project,
      pluginRoot: "/opt/watchdeck/plugin",
      node: "node",
      nodeVersion: "v24.0.0",
    }),
    Layer.succeed(Processes, {
      run: (argv, options = {}) =>
        scene.run?.(argv, options) ?? new ProcessError({ program: argv[0], reason: "is not installed" }),
      detach: (argv) => Effect.sync(() => void detached.push(argv)),
      probe: (pids) => Effect.sync(() => new Map(pids.map((pid) => [pid, liveness(pid)]))),
      tty: () => Effect.undefined,
      machine: Effect.succeed({ name: "devbox", pidSpace: "devbox", formerPidSpace: "old devbox" }),
    }),
  )

  const ui = Layer.succeed(SessionUi, {
    isAttended: Effect.succeed(scene.isAttended ?? true),
    ask: scene.ask ?? (() => new NoDialog({ reason: "no dialog in this test" })),
    toast: (text) => Effect.sync(() => void toasts.push(text)),
    tell: (text) => Effect.sync(() => void told.push(text)),
    redraw: Effect.void,
  })

  const unwatched = Layer.succeed(Watcher, { watch: () => Effect.void })
  const quiet = Logger.layer([Logger.make(({ message }) => void logged.push([message].flat().join(" ")))])
  const layer = Layer.mergeAll(ui, unwatched, Session.layerClaimed(identity), quiet).pipe(
    Layer.provideMerge(Core.over(base)),
  )
  return { layer, disk, toasts, told, logged, detached }
}
