/** Notes which plugins this session was started with, for the case that it is lost. Only Linux shows that cheaply. */
import * as Effect from "effect/Effect"
import * as PluginFolders from "../../domain/sessions/PluginFolders.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import type { Listener } from "./Features.ts"
import * as OwnBeacon from "./OwnBeacon.ts"

export const observe: Listener = Effect.fnUntraced(function* ({ _tag }) {
  if (_tag !== "Started") return
  const { platform, cwd, variables } = yield* Environment
  const pid = platform === "linux" && variables.CLAUDE_CODE_SESSION_ATTENDED !== "0" && (yield* OwnBeacon.read)?.pid
  if (!pid) return
  const commandLine = yield* Files.use((files) => files.read(`/proc/${pid}/cmdline`))
  const folders = PluginFolders.namedIn(commandLine?.split("\0") ?? [], cwd)
  yield* Session.update(PluginFolders.document(), (before) => (folders.length > 0 || before ? { folders } : undefined))
})
