/** Records which files this session edits, and reads which ones the other sessions have edited. */
import * as Effect from "effect/Effect"
import { hostId } from "../../domain/claude/Identity.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as EditList from "../../domain/sessions/EditList.ts"
import type { SessionDocument } from "../../domain/sessions/SessionDocument.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import { State } from "../../services/State.ts"

type Paths = ReadonlySet<string>

const sessionIds: Effect.Effect<ReadonlyArray<string>, never, State> = State.use((state) =>
  state.list(Beacon.FOLDER),
).pipe(
  Log.orElse("The sessions could not be listed.", []),
  Effect.map((entries) => entries.flatMap(({ name }) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? [])),
)

/** The ids of the other sessions that have a beacon, from one folder listing. Some of them may have died. */
export const peerIds: Effect.Effect<ReadonlyArray<string>, never, Session.Session | State> = Effect.zipWith(
  sessionIds,
  Session.identity,
  (ids, own) => ids.filter((id) => id !== own.id),
)

/** One document of each of these sessions, by session id. Those that have none are left out. */
export const documentsOf = Effect.fnUntraced(function* <A extends object>(
  ids: ReadonlyArray<string>,
  { path, schema }: SessionDocument<A>,
): Effect.fn.Return<ReadonlyMap<string, A>, never, State> {
  const state = yield* State
  const found = new Map<string, A>()
  for (const id of ids) {
    const document = yield* state.load(path(id), schema)
    if (document !== undefined) found.set(id, document)
  }
  return found
})

const editedBy = (ids: ReadonlyArray<string>, time: number): Effect.Effect<Paths, never, State> =>
  Effect.map(documentsOf(ids, EditList.document), (lists) => EditList.since(lists.values(), time))

/** It includes what the session edited before a `/clear`. */
export const own: Effect.Effect<EditList.EditList, never, Session.Session> = Effect.map(
  Session.read(EditList.document),
  (list) => list ?? EditList.empty,
)

/** The real paths that this session edited at or after that time. */
export const ownSince = (time: number): Effect.Effect<Paths, never, Session.Session> =>
  Effect.map(own, (list) => EditList.since([list], time))

export const ofPeersSince = (time: number): Effect.Effect<Paths, never, Session.Session | State> =>
  Effect.flatMap(peerIds, (ids) => editedBy(ids, time))

/** For a process that acts for no session. `session` is the id by which Claude Code knows the one to leave out. */
export const exceptSince = (session: string | null, time: number): Effect.Effect<Paths, never, State> =>
  Effect.flatMap(sessionIds, (ids) =>
    editedBy(
      ids.filter((id) => hostId(id) !== session),
      time,
    ),
  )

/** `paths` are real paths. */
export const record = (paths: ReadonlyArray<string>, at: number): Effect.Effect<void, never, Session.Session> =>
  paths.length === 0 ? Effect.void : Session.update(EditList.document, (list) => EditList.record(list, paths, at))

export const allow = (paths: ReadonlyArray<string>): Effect.Effect<void, never, Session.Session> =>
  paths.length === 0 ? Effect.void : Session.update(EditList.document, (list) => EditList.allow(list, paths))
