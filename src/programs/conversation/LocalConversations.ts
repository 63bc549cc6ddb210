/** The conversations of the sessions on this machine. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"
import * as PageBuilder from "../../domain/conversation/PageBuilder.ts"
import * as Progress from "../../domain/conversation/Progress.ts"
import type { Page } from "../../domain/sessions/Conversation.ts"
import * as EditList from "../../domain/sessions/EditList.ts"
import * as ReadMarks from "../../domain/sessions/ReadMarks.ts"
import type { Row, SessionList } from "../../domain/sessions/SessionList.ts"
import type { Environment } from "../../services/Environment.ts"
import type { FileError, Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { State } from "../../services/State.ts"
import * as RealPath from "../base/RealPath.ts"
import { Conversations } from "../sessions/Conversations.ts"
import { SessionError } from "../sessions/SessionError.ts"
import { Sessions } from "../sessions/Sessions.ts"
import * as Changes from "./Changes.ts"
import * as HostFiles from "./HostFiles.ts"
import * as Pages from "./Pages.ts"

type Needs = Environment | Files | Git | State

interface Ending {
  readonly page: Page
  readonly progress: Progress.Progress
}

const EMPTY: Ending = { page: { items: [], earlier: null }, progress: Progress.none }

const make = Effect.gen(function* () {
  const [context, sessions, state] = [yield* Effect.context<Needs>(), yield* Sessions, yield* State]
  /** A row changes more often than its transcript does. */
  const latest = yield* Ref.make<(Pages.Transcript & Ending) | undefined>(undefined)

  const withRow = <A>(
    id: string,
    use: (row: Row, list: SessionList) => Effect.Effect<A, FileError | SessionError, Needs>,
  ): Effect.Effect<A, SessionError> =>
    Effect.gen(function* () {
      const current = yield* sessions.current
      const list = current.rows.some((row) => row.id === id) ? current : yield* sessions.rescan
      const row = list.rows.find((it) => it.id === id)
      return yield* row === undefined ? new SessionError({ message: `Session ${id} has ended.` }) : use(row, list)
    }).pipe(
      Effect.catchTag("FileError", ({ message }) => new SessionError({ message: `${message}.` })),
      Effect.provide(context),
    )

  const ending = Effect.fnUntraced(function* (transcript: Pages.Transcript | undefined) {
    if (transcript === undefined) return EMPTY
    const last = yield* Ref.get(latest)
    const before = last?.path === transcript.path ? last : undefined
    if (before?.size === transcript.size) return before
    const found = yield* Pages.progress(transcript)
    const realPath = (path: string) => RealPath.of(path).pipe(Log.orElseQuietly("A real path is unknown.", path))
    const progress = { ...found, files: yield* Effect.forEach(found.files, realPath) }
    const read: Ending = { page: yield* Pages.read(transcript), progress }
    yield* Ref.set(latest, { ...transcript, ...read })
    return read
  })

  const changedFiles = Effect.fnUntraced(function* ({ id }: Row, progress: Progress.Progress) {
    const recorded = Progress.recorded(yield* state.load(EditList.document.path(id), EditList.EditList))
    return [...new Set([...recorded, ...progress.files])].slice(0, EditList.MAX_FILES)
  })

  const overview = Effect.fnUntraced(function* (row: Row) {
    const transcript = yield* HostFiles.transcript(row)
    const { page, progress } = yield* ending(transcript)
    const tasks = yield* HostFiles.tasks(row)
    return {
      page,
      todos: tasks.length > 0 ? tasks : (progress.todos ?? []),
      subagents: transcript === undefined ? [] : yield* HostFiles.subagents(row, transcript.path),
      files: yield* changedFiles(row, progress),
    }
  })

  const page = Effect.fnUntraced(function* (row: Row, name: string) {
    const [cursor, transcript] = [PageBuilder.cursor(name), yield* HostFiles.transcript(row)]
    if (cursor === undefined) return yield* new SessionError({ message: "The conversation has no such page." })
    if (transcript === undefined) return yield* new SessionError({ message: "The session's transcript is gone." })
    return yield* Pages.read(transcript, cursor)
  })

  const diff = Effect.fnUntraced(function* (row: Row) {
    const transcript = yield* HostFiles.transcript(row)
    return yield* Changes.diff(row, transcript, yield* changedFiles(row, (yield* ending(transcript)).progress))
  })

  const markRead = (row: Row, { rows }: SessionList) =>
    row.repliedAt === undefined
      ? Effect.void
      : state.locked(
          ReadMarks.PATH,
          Effect.flatMap(state.load(ReadMarks.PATH, ReadMarks.ReadMarks), (marks) =>
            marks?.seen[row.id] === row.repliedAt
              ? Effect.void
              : state.save(ReadMarks.PATH, ReadMarks.add(marks, row, rows)),
          ),
        )

  return Conversations.of({
    overview: (id) => withRow(id, overview),
    page: (id, name) => withRow(id, (row) => page(row, name)),
    diff: (id) => withRow(id, diff),
    markRead: (id) => withRow(id, markRead),
  })
})

export const layer: Layer.Layer<Conversations, never, Needs | Sessions> = Layer.effect(Conversations, make)
