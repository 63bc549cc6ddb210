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
import * as BriefClaims from "./BriefClaims.ts"
import * as Briefs from "./Briefs.ts"

/** The nearest folder of the working copy that has had a brief or a session, or else the current folder. */
export const projectHere = Effect.gen(function* () {
  const files = yield* Files
  const { cwd, folders } = yield* Environment
  const root = (yield* Git.use((git) => git.checkout(cwd)))?.root ?? cwd
  for (const project of Path.ancestors(cwd).filter((it) => Path.isWithin(root, it))) {
    const { path } = yield* Briefs.of(project)
    for (const trace of [path, `${folders.claude}/projects/${Path.name(path)}`])
      if ((yield* files.stat(trace)) !== undefined) return project
  }
  return cwd
})

export const folderHere = Effect.flatMap(projectHere, Briefs.of)

export const rows = Effect.fnUntraced(function* (folder: Briefs.BriefFolder, briefs: ReadonlyArray<Brief.Filed>) {
  const now = yield* Clock.currentTimeMillis
  const maxAgeMs = (yield* Settings.get(HandoffSettings.maxAgeHours)) * Time.HOUR
  const current = BriefChoice.current(briefs, now, maxAgeMs)
  const statusOf = (brief: Brief.Filed, isClaimed: boolean): HandoffView.Row["status"] => {
    if (isClaimed) return "restored"
    if (current.includes(brief)) return "waiting"
    return now - brief.at >= maxAgeMs ? "expired" : "kept"
  }
  return yield* Effect.forEach(briefs, (brief) =>
    Effect.map(BriefClaims.isClaimed(folder, brief), (isClaimed) => HandoffView.row(brief, statusOf(brief, isClaimed))),
  )
})

export const auto = Effect.fnUntraced(function* (folder: Briefs.BriefFolder) {
  const mode = yield* AutoModes.read(folder)
  const { failures, lastFailure } = mode
  return {
    isOn: AutoMode.isOn(mode, yield* Settings.get(HandoffSettings.auto)),
    failures,
    lastFailure: lastFailure && { at: Time.toIso(lastFailure.at), reason: lastFailure.reason },
  } satisfies HandoffView.Auto
})

/** Saves a copy for the next session, unless one is waiting already: two copies would give two sessions the same work. */
export const offer = Effect.fnUntraced(function* (folder: Briefs.BriefFolder, brief: Brief.Filed) {
  const { briefs } = yield* Briefs.list(folder)
  const copies = briefs.filter(({ session, body }) => session === null && body === brief.body)
  const waiting = (yield* rows(folder, copies)).find(({ status }) => status === "waiting")
  if (waiting !== undefined) return { id: waiting.id, isNew: false }
  const at = yield* Clock.currentTimeMillis
  const id = yield* Briefs.reserve(folder, at)
  yield* Briefs.put(folder, { ...brief, id, at, kind: "manual", session: null, terminal: null })
  return { id, isNew: true }
})

export const discard = Effect.fnUntraced(function* (folder: Briefs.BriefFolder, brief: Brief.Filed) {
  const files = yield* Files
  const latest = yield* Briefs.read(folder, Brief.LATEST).pipe(
    Log.orElse("The latest brief could not be read.", undefined),
  )
  if (latest?.id === brief.id) yield* files.remove(latest.path)
  yield* files.remove(Briefs.pathOf(folder, brief.id))
})
