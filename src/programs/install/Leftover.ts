/** After `uninstall`, the copy of the plugin stays for the sessions that still run from it. The last of them removes it. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as InstallPaths from "../../domain/install/InstallPaths.ts"
import { Environment } from "../../services/Environment.ts"
import { Files, removeIfEmpty, removeTree } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import * as Beacons from "../sessions/Beacons.ts"
import type { Listener } from "../sessions/Features.ts"

/** Reasons for which a conversation ends while its process keeps running. */
const PROCESS_CONTINUES = ["clear", "resume", "unload"]

/** Names each session by the start of its id and its folder. Removes no stale beacon, because a dry run calls it too. */
export const runningSessions = Effect.zipWith(Beacons.look(), Environment, ({ beacons }, { folders }) =>
  beacons.map(({ id, cwd }) => Text.plain(`${id.slice(0, 8)} in ${Path.abbreviate(cwd, folders.home)}`)),
)

export const observe: Listener = Effect.fnUntraced(function* (event) {
  if (event._tag !== "Ended" || PROCESS_CONTINUES.includes(event.reason)) return
  const [files, { folders }] = [yield* Files, yield* Environment]
  const { marketplace, node, uninstalled } = InstallPaths.from(folders)
  if ((yield* files.stat(uninstalled)) === undefined) return
  if ((yield* Beacons.others((yield* Session.identity).id)).beacons.length > 0) return
  yield* Effect.forEach([marketplace, node, uninstalled], removeTree)
  yield* removeIfEmpty(folders.data)
})
