/** The other sessions that are running, with what the collision guard needs to know about each. */
import * as Effect from "effect/Effect"
import * as Collision from "../../domain/guard/Collision.ts"
import * as Stash from "../../domain/guard/collision/Stash.ts"
import * as EditList from "../../domain/sessions/EditList.ts"
import * as SessionList from "../../domain/sessions/SessionList.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import { Processes } from "../../services/Processes.ts"
import type { State } from "../../services/State.ts"
import * as Edits from "../sessions/Edits.ts"
import * as SessionReader from "../sessions/SessionReader.ts"

/** Those of these sessions that are still running. The whole list is read, because a name depends on the others. */
export const living = Effect.fnUntraced(function* (
  ids: ReadonlyArray<string>,
): Effect.fn.Return<ReadonlyArray<Collision.Peer>, never, Environment | Files | Git | Processes | State> {
  if (ids.length === 0) return []
  const { rows } = yield* SessionReader.snapshot
  const { pidSpace } = yield* Processes.use(({ machine }) => machine)
  const edits = yield* Edits.documentsOf(ids, EditList.document)
  const stashes = yield* Edits.documentsOf(ids, Stash.document)
  const nameOf = SessionList.namesAmong(rows)
  return rows
    .filter(({ id }) => ids.includes(id))
    .map((row) => ({
      id: row.id,
      label: Collision.label(row, nameOf(row)),
      cwd: row.cwd,
      pid: row.pidSpace === pidSpace ? row.pid : null,
      edits: edits.get(row.id) ?? EditList.empty,
      stashes: stashes.get(row.id)?.commits ?? [],
    }))
})
