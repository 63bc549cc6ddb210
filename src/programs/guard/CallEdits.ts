/** Records which files this session's calls change, so that other sessions can avoid them. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import type { Call } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import type { State } from "../../services/State.ts"
import * as RealPath from "../base/RealPath.ts"
import * as Edits from "../sessions/Edits.ts"
import * as ShellChanges from "./ShellChanges.ts"

/** The real path of the file that a call edits, also if it does not exist yet. */
export const target = Effect.fnUntraced(
  function* (call: Call) {
    const edit = ToolCall.decode(call)
    if (edit._tag !== "Edit") return undefined
    const { cwd } = yield* Session.identity
    const { home, platform } = (yield* Environment).folders
    return yield* RealPath.of(Path.resolve(Path.native(cwd, platform), Path.expand(edit.path, home)))
  },
  Log.orElse("The real path of an edited file is unknown.", undefined),
)

/** For a call that has ended. */
export const record = Effect.fnUntraced(function* (
  call: Call,
  isFailure: boolean,
): Effect.fn.Return<void, never, Environment | Files | Git | Session.Session | State> {
  if (ToolCall.isShell(call.tool)) return yield* ShellChanges.record(call.id, isFailure)
  const file = isFailure ? undefined : yield* target(call)
  if (file !== undefined) yield* Edits.record([file], yield* Clock.currentTimeMillis)
})

/** After the owner's yes, the session is not asked again about the files that the question named. */
export const allow = Effect.fnUntraced(function* (
  call: Call,
): Effect.fn.Return<void, never, Environment | Files | Session.Session> {
  const file = yield* target(call)
  yield* Edits.allow(file === undefined ? ((yield* ShellChanges.expected(call.id))?.contested ?? []) : [file])
})
