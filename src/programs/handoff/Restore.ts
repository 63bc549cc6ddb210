/** Gives a new session its brief, and tells the user if an automatic handoff has failed. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Time from "../../domain/base/Time.ts"
import * as AutoMode from "../../domain/handoff/AutoMode.ts"
import type * as Brief from "../../domain/handoff/Brief.ts"
import * as BriefChoice from "../../domain/handoff/BriefChoice.ts"
import * as BriefPreview from "../../domain/handoff/BriefPreview.ts"
import * as HandoffMessages from "../../domain/handoff/HandoffMessages.ts"
import * as HandoffSettings from "../../domain/handoff/HandoffSettings.ts"
import * as Prompts from "../../domain/handoff/Prompts.ts"
import type { Beacon } from "../../domain/sessions/Beacon.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import { Environment } from "../../services/Environment.ts"
import { Git } from "../../services/Git.ts"
import * as Log from "../../services/Log.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import * as Beacons from "../sessions/Beacons.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as AutoModes from "./AutoModes.ts"
import * as BriefClaims from "./BriefClaims.ts"
import * as Briefs from "./Briefs.ts"
import * as HandoffSession from "./HandoffSession.ts"

const SHOWN_MS = Time.MINUTE

/** At start-up the mod has no UI yet, but Claude Code's variables already show whether this is a `-p` run. */
const isAttended = Effect.gen(function* () {
  const { variables } = yield* Environment
  return (yield* SessionUi.use((ui) => ui.isAttended)) || variables.CLAUDE_CODE_SESSION_ATTENDED === "1"
})

const take = Effect.fnUntraced(function* (folder: Briefs.BriefFolder, briefs: ReadonlyArray<Brief.Filed>, now: number) {
  const own = yield* OwnBeacon.read
  // This process does not count, because the session before a `/clear` may have left its beacon behind.
  const isOther = ({ id, pid, pidSpace }: Beacon): boolean =>
    id !== own?.id && (pid === null || pid !== own?.pid || pidSpace !== own.pidSpace)
  const waiting = yield* Effect.filter(briefs, (it) =>
    Effect.map(BriefClaims.isClaimed(folder, it, isOther), (is) => !is),
  )
  if (waiting.length === 0) return undefined
  const { terminal } = yield* HandoffSession.subject
  const running = new Set((yield* Beacons.take).beacons.filter(isOther).map(({ id }) => id))
  const isClaiming = yield* isAttended
  for (const brief of BriefChoice.rank(waiting, { now, terminal, running }))
    if (!isClaiming || (yield* BriefClaims.claim(folder, brief, isOther))) return brief
  return undefined
})

const headOf = (cwd: string) =>
  Git.use((git) => git.read(cwd, ["rev-parse", "--verify", "HEAD"], { timeoutMs: 1500 })).pipe(
    Effect.map((head) => head.trim()),
    Log.orElseQuietly("The current commit is unknown.", null),
  )

const restoreBrief = Effect.fnUntraced(function* (folder: Briefs.BriefFolder, cwd: string) {
  const ui = yield* SessionUi
  const language = yield* Settings.language
  const now = yield* Clock.currentTimeMillis
  const maxAgeMs = (yield* Settings.get(HandoffSettings.maxAgeHours)) * Time.HOUR
  const { briefs, unreadable } = yield* Briefs.list(folder, now - maxAgeMs)
  for (const { message } of unreadable) yield* ui.toast(HandoffMessages.unreadable[language](message))

  const brief = yield* take(folder, BriefChoice.current(briefs, now, maxAgeMs), now)
  if (brief === undefined) return
  const head = brief.head === null ? null : yield* headOf(brief.cwd ?? cwd)
  const fuller = briefs.find(({ session, content }) => session === brief.session && content === "full")?.path
  // The user, or another tool, may have written it.
  const masked = { ...brief, body: Shield.mask(brief.body, language) }
  const circumstances = { now, cwd, head, fuller, isAttended: yield* isAttended }
  yield* ui.tell(Prompts.restored(masked, circumstances, yield* Settings.get(HandoffSettings.maxChars)))
  const { goal, next } = BriefPreview.of(masked.body)
  yield* OwnBeacon.inherit(brief.task ?? goal)
  const moved = Prompts.hasMoved(brief, head) ? ` ${HandoffMessages.headMoved[language]}` : ""
  // Separate messages, because the mod's toast shows only its first few lines.
  yield* ui.toast(HandoffMessages.restored[language](Time.span(now - brief.at)) + moved)
  if (goal !== "") yield* ui.toast(HandoffMessages.goal[language](goal))
  if (next !== "") yield* ui.toast(HandoffMessages.nextAction[language](next))
  yield* HandoffSession.show({ text: HandoffMessages.restoredLabel[language], until: now + SHOWN_MS })
})

const reportFailure = Effect.fnUntraced(function* (folder: Briefs.BriefFolder) {
  const ui = yield* SessionUi
  const mode = yield* AutoModes.read(folder)
  if (mode.lastFailure?.isShown !== false || !(yield* isAttended)) return
  const text = AutoMode.failureNote(mode, yield* Settings.language)
  yield* ui.toast(text)
  yield* HandoffSession.warn(text)
  yield* AutoModes.change(folder, AutoMode.markShown)
})

export const atStart = Effect.gen(function* () {
  const { project, cwd } = yield* HandoffSession.subject
  const folder = yield* Briefs.of(project)
  yield* restoreBrief(folder, cwd).pipe(Log.ignore("No brief was restored."))
  yield* reportFailure(folder)
})
