/** Copies receipts to Session Orchestrator's own log, the one file of theirs that watchdeck writes to. */
import * as Effect from "effect/Effect"
import * as Link from "../../domain/orchestrator/Link.ts"
import { Environment } from "../../services/Environment.ts"
import { type FileError, Files } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"

export const append = Effect.fnUntraced(function* (
  line: string,
): Effect.fn.Return<void, FileError, Environment | Files | Session.Session> {
  const link = yield* Session.read(Link.document)
  if (link === undefined) return
  const files = yield* Files
  const folder = Link.folder((yield* Environment).folders.home)
  // A cloned `.orchestrator` folder proves no installation, and making this one would turn the link on everywhere.
  if (link.snapshot === undefined && (yield* files.stat(folder)) === undefined) return
  const path = `${folder}/hud/aktionen.jsonl`
  if ((yield* files.stat(path)) === undefined) yield* files.create(path, "")
  yield* files.append(path, line)
})
