/** A project's briefs as the CLI shows and manages them. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import * as AutoMode from "../../domain/handoff/AutoMode.ts"
import * as Brief from "../../domain/handoff/Brief.ts"
import * as BriefChoice from "../../domain/handoff/BriefChoice.ts"
import * as HandoffSettings from "../../domain/handoff/HandoffSettings.ts"
import * as HandoffView from "../../domain/handoff/HandoffView.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import * as Settings from "../../services/Settings.ts"
import * as AutoModes from "./AutoModes.ts"
import * as Briefs from "./Briefs.ts"

/** From a subfolder, the nearest folder of the working copy that has had a brief or a session; else the folder itself. */
export const projectHere = Effect.gen(function* () {
  const files = yield* Files
  const { cwd, folders } = yield* Environment
  const root = (yield* Git.use((git) => git.checkout(cwd)))?.root ?? cwd
  for (const folder of Path.ancestors(cwd).filter((it) => Path.isWithin(root, it))) {
    const shelf = yield* Briefs.of(folder)
    for (const trace of [shelf.folder, `${folders.claude}/projects/${Path.name(shelf.folder)}`])
      if ((yield* files.stat(trace)) !== undefined) return folder
  }
  return cwd
})

export const shelfHere = Effect.flatMap(projectHere, Briefs.of)

export const rows = Effect.fnUntraced(function* (shelf: Briefs.BriefFolder, briefs: ReadonlyArray<Brief.Filed>) {
  const now = yield* Clock.currentTimeMillis
  const maxAgeMs = (yield* Settings.get(HandoffSettings.maxAgeHours)) * Time.HOUR
  const current = BriefChoice.current(briefs, now, maxAgeMs)
  return yield* Effect.forEach(briefs, (brief) =>
    Effect.map(Briefs.isClaimed(shelf, brief), (isClaimed) =>
      HandoffView.row(brief, { isClaimed, isCurrent: current.includes(brief), isExpired: now - brief.at >= maxAgeMs }),
    ),
  )
})

export const auto = Effect.fnUntraced(function* (shelf: Briefs.BriefFolder) {
  const mode = yield* AutoModes.read(shelf)
  const { failures, lastFailure } = mode
  return {
    isOn: AutoMode.isOn(mode, yield* Settings.get(HandoffSettings.auto)),
    failures,
    lastFailure: lastFailure && { at: Time.toIso(lastFailure.at), reason: lastFailure.reason },
  } satisfies HandoffView.Auto
})

/** Files a copy that belongs to no session, so that the next one to start takes it. Two copies would set two to work. */
export const offer = Effect.fnUntraced(function* (
  shelf: Briefs.BriefFolder,
  briefs: ReadonlyArray<Brief.Filed>,
  brief: Brief.Filed,
) {
  const copies = briefs.filter(({ session, body }) => session === null && body === brief.body)
  const waiting = (yield* rows(shelf, copies)).find(({ status }) => status === "waiting")
  if (waiting !== undefined) return { id: waiting.id, isNew: false }
  const at = yield* Clock.currentTimeMillis
  const id = yield* Briefs.reserve(shelf, at)
  yield* Briefs.put(shelf, { ...brief, id, at, kind: "manual", session: null, terminal: null })
  return { id, isNew: true }
})

export const discard = Effect.fnUntraced(function* (shelf: Briefs.BriefFolder, brief: Brief.Filed) {
  const files = yield* Files
  const latest = yield* Briefs.read(shelf, Brief.LATEST).pipe(
    Log.orElse("The latest brief could not be read.", undefined),
  )
  if (latest?.id === brief.id) yield* files.remove(latest.path)
  yield* files.remove(Briefs.pathOf(shelf, brief.id))
})
