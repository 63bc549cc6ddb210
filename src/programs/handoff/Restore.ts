/** What a new session gets at its start: a brief, and word of a handoff that failed. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Brief from "../../domain/handoff/Brief.ts"
import * as Choice from "../../domain/handoff/Choice.ts"
import * as Mode from "../../domain/handoff/Mode.ts"
import * as Restored from "../../domain/handoff/Restored.ts"
import * as Path from "../../domain/host/Path.ts"
import * as Say from "../../domain/messages/Handoff.ts"
import * as Settings from "../../domain/settings/Handoff.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as Time from "../../domain/text/Time.ts"
import * as Config from "../../services/Config.ts"
import { Environment } from "../../services/Environment.ts"
import { Git } from "../../services/Git.ts"
import * as Session from "../../services/Session.ts"
import { Surface } from "../../services/Surface.ts"
import * as OwnBeacon from "../beacon/Own.ts"
import * as Survey from "../beacon/Survey.ts"
import * as Modes from "./Modes.ts"
import * as Own from "./Own.ts"
import * as Shelf from "./Shelf.ts"
import * as Log from "../../services/Log.ts"

const SHOWN_MS = Time.MINUTE

/** At start-up the mod has no surface yet, but the host's variables already tell a `-p` run from a session. */
const isAttended = Effect.gen(function* () {
  const { variables } = yield* Environment
  return (yield* Surface.use((surface) => surface.isAttended)) || variables.CLAUDE_CODE_SESSION_ATTENDED === "1"
})

/** A session that was cleared may have left its beacon behind, but its process is this one. */
const othersRunning = Effect.gen(function* () {
  const own = yield* OwnBeacon.read
  const { beacons } = yield* Survey.take
  const others = beacons.filter(({ pid, pidSpace }) => pid === null || pid !== own?.pid || pidSpace !== own.pidSpace)
  return new Set(others.map(({ id }) => id))
})

const take = Effect.fnUntraced(function* (shelf: Shelf.Shelf, briefs: ReadonlyArray<Brief.Filed>, now: number) {
  const waiting = yield* Effect.filter(briefs, (brief) => Effect.map(Shelf.isClaimed(shelf, brief), (is) => !is))
  if (waiting.length === 0) return undefined
  const { session, terminal } = yield* Own.subject
  const isUsingUp = yield* isAttended
  for (const brief of Choice.rank(waiting, { now, terminal, running: yield* othersRunning }))
    if (!isUsingUp || (yield* Shelf.claim(shelf, brief, session))) return brief
  return undefined
})

const headOf = (cwd: string) =>
  Git.use((git) => git.read(cwd, ["rev-parse", "--verify", "HEAD"], { timeoutMs: 1500 })).pipe(
    Effect.map((head) => head.trim()),
    Log.orElseQuietly("The current commit is unknown.", null),
  )

const restoreBrief = Effect.fnUntraced(function* (shelf: Shelf.Shelf, cwd: string) {
  const surface = yield* Surface
  const language = yield* Config.language
  const now = yield* Clock.currentTimeMillis
  const maxAgeMs = (yield* Config.get(Settings.maxAgeHours)) * Time.HOUR
  const { briefs, unreadable } = yield* Shelf.list(shelf, now - maxAgeMs)
  for (const { message } of unreadable) yield* surface.toast(Say.unreadable[language](message))

  const brief = yield* take(shelf, Choice.current(briefs, now, maxAgeMs), now)
  if (brief === undefined) return
  const head = brief.head === null ? null : yield* headOf(cwd)
  const fuller = briefs.find(({ session, content }) => session === brief.session && content === "full")?.path
  // The user, or another tool, may have written it.
  const masked = { ...brief, body: Shield.mask(brief.body, language) }
  const circumstances = { now, head, fuller, isAttended: yield* isAttended }
  yield* surface.tell(Restored.context(masked, circumstances, yield* Config.get(Settings.maxChars)))
  const path = Path.abbreviate(brief.path, (yield* Environment).folders.home)
  const moved = Restored.hasMoved(brief, head) ? ` ${Say.headMoved[language]}` : ""
  yield* surface.toast(Say.restored[language](Time.span(now - brief.at), path) + moved)
  yield* Own.show({ text: Say.restoredLabel[language], until: now + SHOWN_MS })
})

const reportFailure = Effect.fnUntraced(function* (shelf: Shelf.Shelf) {
  const surface = yield* Surface
  const mode = yield* Modes.read(shelf)
  if (mode.lastFailure?.isShown !== false || !(yield* isAttended)) return
  const text = Mode.failureNote(mode, yield* Config.language)
  yield* surface.toast(text)
  yield* Own.warn(text)
  yield* Modes.change(shelf, (it) => ({ ...it, lastFailure: it.lastFailure && { ...it.lastFailure, isShown: true } }))
})

export const atStart = Effect.gen(function* () {
  const { project, cwd } = yield* Session.identity
  const shelf = yield* Shelf.of(project)
  yield* restoreBrief(shelf, cwd).pipe(Log.ignore("No brief was restored."))
  yield* reportFailure(shelf)
})
