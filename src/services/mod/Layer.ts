/** The services inside Claude Code. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Port } from "../../../plugin/contract/Port.ts"
import * as Folders from "../../domain/host/Folders.ts"
import * as Path from "../../domain/host/Path.ts"
import * as Core from "../Core.ts"
import { Environment } from "../Environment.ts"
import * as Outbox from "../Outbox.ts"
import type { SessionCache } from "../SessionCache.ts"
import * as Files from "./Files.ts"
import * as Processes from "./Processes.ts"
import * as Session from "./Session.ts"
import * as Surface from "./Surface.ts"

export type InMod = Core.InSession | Outbox.Outbox | SessionCache

/** The Node that `watchdeck install` ran on, while it exists. */
const findNode = async (port: Port, { data }: Folders.Folders): Promise<string> => {
  const path = (await port.read(`${data}/node`)).trim()
  await port.stat(path, true)
  return path
}

const environment = (port: Port): Layer.Layer<Environment> =>
  Layer.effect(
    Environment,
    Effect.promise(async () => {
      const [variables, { platform }, project] = await Promise.all([port.variables(), port.info(), port.project()])
      const folders = Folders.from(variables)
      return {
        variables,
        folders,
        platform: platform === "macos" || platform === "windows" ? platform : "linux",
        cwd: Path.normalise(project),
        pluginRoot: Path.normalise(port.pluginRoot),
        node: await findNode(port, folders).catch(() => "node"),
      }
    }),
  )

export const make = (port: Port): Layer.Layer<InMod> => {
  const base = Files.layer(port).pipe(Layer.provideMerge(Processes.layer(port)), Layer.provideMerge(environment(port)))
  return Session.layer(port).pipe(
    Layer.provideMerge(Surface.layer(port)),
    Layer.provideMerge(Outbox.layer),
    Layer.provideMerge(Core.over(base)),
  )
}
