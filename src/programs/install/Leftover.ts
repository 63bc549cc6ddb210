/** After `uninstall`, the copy of the plugin stays for the sessions that still run from it. The last of them removes it. */
import * as Effect from "effect/Effect"
import * as Layout from "../../domain/install/Layout.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, removeIfEmpty, removeTree } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import * as Survey from "../beacon/Survey.ts"
import type { Listener } from "../session/Listener.ts"
import * as Text from "../../domain/text/Text.ts"
import * as Path from "../../domain/host/Path.ts"
import type { Processes } from "../../services/Processes.ts"
import type { State } from "../../services/State.ts"

/** With these reasons the conversation ends, and its process goes on. */
const GOES_ON = ["clear", "resume", "unload"]

/** Each by the start of its id and its folder. It sweeps nothing, because a dry run asks too. */
export const runningSessions: Effect.Effect<
  ReadonlyArray<string>,
  never,
  Environment | Processes | State
> = Effect.zipWith(Survey.look(), Environment, ({ beacons }, { folders }) =>
  beacons.map(({ id, cwd }) => Text.plain(`${id.slice(0, 8)} in ${Path.abbreviate(cwd, folders.home)}`)),
)

export const observe: Listener = Effect.fnUntraced(function* (event) {
  if (event._tag !== "Ended" || GOES_ON.includes(event.reason)) return
  const [files, { folders }] = [yield* Files, yield* Environment]
  const { marketplace, node, uninstalled } = Layout.from(folders)
  if ((yield* files.stat(uninstalled)) === undefined) return
  if ((yield* Survey.others((yield* Session.identity).id)).beacons.length > 0) return
  yield* Effect.forEach([marketplace, node, uninstalled], removeTree)
  yield* removeIfEmpty(folders.data)
})
