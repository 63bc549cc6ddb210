/** A project's briefs as the CLI shows and manages them. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Brief from "../../domain/handoff/Brief.ts"
import * as Choice from "../../domain/handoff/Choice.ts"
import * as Listing from "../../domain/handoff/Listing.ts"
import * as Mode from "../../domain/handoff/Mode.ts"
import * as Path from "../../domain/host/Path.ts"
import * as Settings from "../../domain/settings/Handoff.ts"
import * as Time from "../../domain/text/Time.ts"
import * as Config from "../../services/Config.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Filing from "./Filing.ts"
import * as Modes from "./Modes.ts"
import * as Shelf from "./Shelf.ts"
import * as Log from "../../services/Log.ts"

/** From a subfolder, the nearest folder of the working copy that has had a brief or a session; else the folder itself. */
export const projectHere = Effect.gen(function* () {
  const files = yield* Files
  const { cwd, folders } = yield* Environment
  const root = (yield* Git.use((git) => git.checkout(cwd)))?.root ?? cwd
  for (const folder of Path.ancestors(cwd).filter((it) => Path.isWithin(root, it))) {
    const shelf = yield* Shelf.of(folder)
    for (const trace of [shelf.folder, `${folders.claude}/projects/${Path.name(shelf.folder)}`])
      if ((yield* files.stat(trace)) !== undefined) return folder
  }
  return cwd
})

export const shelfHere = Effect.flatMap(projectHere, Shelf.of)

export const rows = Effect.fnUntraced(function* (shelf: Shelf.Shelf, briefs: ReadonlyArray<Brief.Filed>) {
  const now = yield* Clock.currentTimeMillis
  const maxAgeMs = (yield* Config.get(Settings.maxAgeHours)) * Time.HOUR
  const current = Choice.current(briefs, now, maxAgeMs)
  return yield* Effect.forEach(briefs, (brief) =>
    Effect.map(Shelf.isClaimed(shelf, brief), (isClaimed) =>
      Listing.row(brief, { isClaimed, isCurrent: current.includes(brief), isExpired: now - brief.at >= maxAgeMs }),
    ),
  )
})

export const auto = Effect.fnUntraced(function* (shelf: Shelf.Shelf) {
  const mode = yield* Modes.read(shelf)
  const { failures, lastFailure } = mode
  return {
    isOn: Mode.isOn(mode, yield* Config.get(Settings.auto)),
    failures,
    lastFailure: lastFailure && { at: Time.toIso(lastFailure.at), reason: lastFailure.reason },
  } satisfies Listing.Auto
})

/** Files a copy that belongs to no session, so that the next one to start takes it. Two copies would set two to work. */
export const offer = Effect.fnUntraced(function* (
  shelf: Shelf.Shelf,
  briefs: ReadonlyArray<Brief.Filed>,
  brief: Brief.Filed,
) {
  const copies = briefs.filter(({ session, body }) => session === null && body === brief.body)
  const waiting = (yield* rows(shelf, copies)).find(({ status }) => status === "waiting")
  if (waiting !== undefined) return { id: waiting.id, isNew: false }
  const at = yield* Clock.currentTimeMillis
  const id = yield* Filing.reserve(shelf, at)
  yield* Filing.put(shelf, { ...brief, id, at, kind: "manual", session: null, terminal: null })
  return { id, isNew: true }
})

export const discard = Effect.fnUntraced(function* (shelf: Shelf.Shelf, brief: Brief.Filed) {
  const files = yield* Files
  const latest = yield* Shelf.read(shelf, Brief.LATEST).pipe(
    Log.orElse("The latest brief could not be read.", undefined),
  )
  if (latest?.id === brief.id) yield* files.remove(latest.path)
  yield* files.remove(Shelf.pathOf(shelf, brief.id))
})
