/** Describes the current session for a handoff, and shows the handoff's notices in it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import type { Identity } from "../../domain/claude/Identity.ts"
import * as BriefChoice from "../../domain/handoff/BriefChoice.ts"
import * as HandoffDocuments from "../../domain/handoff/HandoffDocuments.ts"
import * as Notice from "../../domain/sessions/Notice.ts"
import * as HandoffKey from "../../domain/status-line/HandoffKey.ts"
import { Environment } from "../../services/Environment.ts"
import { Git } from "../../services/Git.ts"
import * as Session from "../../services/Session.ts"
import * as Notices from "../sessions/Notices.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"

type Needs = Session.Session | Environment | Git

const WARNING_MS = 5 * Time.MINUTE

/** The session that a brief is written for. */
export interface Subject {
  readonly session: string
  readonly project: string
  readonly cwd: string
  readonly transcript: string | undefined
  readonly terminal: string | null
}

/**
 * When a session enters a worktree, the mod reports that as its project, and the classic hooks do not. Its briefs stay
 * with the folder that it started in, because that is where the user starts the next session.
 */
const homeProject = Effect.fnUntraced(function* ({ project, driver }: Identity) {
  const started = Path.normalise((yield* Environment).variables.CLAUDE_PROJECT_DIR || project)
  if (driver !== "mod" || started === project) return project
  const [from, to] = yield* Git.use(({ checkout }) => Effect.all([checkout(started), checkout(project)]))
  return from && to && from.commonDir === to.commonDir && from.root !== to.root ? started : project
})

export const subjectOf = Effect.fnUntraced(function* (identity: Identity): Effect.fn.Return<Subject, never, Needs> {
  const { id, cwd, transcript } = identity
  const own = yield* OwnBeacon.read
  const terminal = own ? BriefChoice.terminalOf(own) : null
  return { session: id, project: yield* homeProject(identity), cwd, transcript: transcript || undefined, terminal }
})

export const subject: Effect.Effect<Subject, never, Needs> = Effect.flatMap(Session.identity, subjectOf)

/** Skips the work once the session has ended, because a write would create its state folder again. */
export const whileAlive = <R>(work: Effect.Effect<void, never, R>): Effect.Effect<void, never, R | Session.Session> =>
  Effect.flatMap(OwnBeacon.read, (own) => (own === undefined ? Effect.void : work))

/** Replaces the notice in the status line's handoff segment. */
export const show = (
  notice: Omit<Notice.Notice, "slot"> | undefined,
  key: HandoffKey.HandoffKey = HandoffKey.OTHER,
): Effect.Effect<void, never, Session.Session> =>
  whileAlive(
    Session.update(Notice.document, (board) =>
      HandoffKey.ALL.reduce(
        (pinned, one) => Notice.pin(pinned, one, one === key ? notice && { ...notice, slot: "handoff" } : undefined),
        board,
      ),
    ),
  )

/** Shows a warning in the band above the prompt. */
export const warn = (text: string): Effect.Effect<void, never, Session.Session> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) =>
    whileAlive(Notices.post("handoff-failure", { slot: "warning", text, until: now + WARNING_MS })),
  )

export const countTurn: Effect.Effect<void, never, Session.Session> = Effect.flatMap(Session.identity, ({ project }) =>
  Session.update(HandoffDocuments.turns, (turns) => ({ count: (turns?.count ?? 0) + 1, project })),
)
