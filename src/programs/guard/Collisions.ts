/** Records which files this session edits, and checks whether another session is working on one of them. */
import * as EditList from "../../domain/sessions/EditList.ts"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Time from "../../domain/base/Time.ts"
import type { Call } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import type { Finding } from "../../domain/gate/Finding.ts"
import * as Collision from "../../domain/guard/Collision.ts"
import * as GuardMessages from "../../domain/guard/GuardMessages.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import type { InSession } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { Git } from "../../services/Git.ts"
import { GuardPartner } from "../../services/GuardPartner.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as RealPath from "../base/RealPath.ts"
import * as Beacons from "../sessions/Beacons.ts"
import * as Notices from "../sessions/Notices.ts"

const SHOWN_MS = 2 * Time.MINUTE

/** The real path of the file that a call edits, also if it does not exist yet. */
export const target = Effect.fnUntraced(
  function* (call: Call) {
    const edit = ToolCall.decode(call)
    if (edit._tag !== "Edit") return undefined
    const { cwd } = yield* Session.identity
    const { home, platform } = (yield* Environment).folders
    return yield* RealPath.of(Path.resolve(Path.native(cwd, platform), Path.expand(edit.path, home)))
  },
  Log.orElse("The real path of an edited file is unknown.", undefined),
)

const changeEdits = (call: Call, change: (edits: EditList.EditList | undefined, file: string) => EditList.EditList) =>
  Effect.flatMap(target(call), (file) =>
    file === undefined ? Effect.void : Session.update(EditList.document, (edits) => change(edits, file)),
  )

export const record = (call: Call): Effect.Effect<void, never, InSession> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) =>
    changeEdits(call, (edits, file) => EditList.record(edits, [file], now)),
  )

export const allow = (call: Call): Effect.Effect<void, never, InSession> =>
  changeEdits(call, (edits, file) => EditList.allow(edits, [file]))

/** If git cannot say, the edit counts as uncommitted. */
const isUncommitted = Effect.fnUntraced(
  function* (file: string, editedAt: number) {
    const git = yield* Git
    const checkout = yield* git.checkout(Path.parent(file))
    if (checkout === undefined) return false
    const read = (...args: ReadonlyArray<string>) =>
      git.read(checkout.root, ["--literal-pathspecs", ...args, "--", file], { timeoutMs: 2000 })
    if ((yield* read("status", "--porcelain", "--untracked-files=all")) === "") return false
    // If the file was committed after the other session's edit, the present change is somebody else's.
    return Number(yield* read("log", "-1", "--format=%ct")) * Time.SECOND < editedAt
  },
  Log.orElse("git could not say whether a file is committed.", true),
)

/** Reads the other sessions' edits first. They rarely include the file, and then no git call or process check is needed. */
const byPeerEdit = Effect.fnUntraced(function* (file: string, own: EditList.EditList | undefined, now: number) {
  const state = yield* State
  const { id } = yield* Session.identity
  const entries = yield* state.list(Beacon.FOLDER).pipe(Log.orElse("The sessions could not be listed.", []))
  const peers = entries.flatMap(({ name }) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []).filter((peer) => peer !== id)
  const lists = yield* Effect.forEach(peers, (peer) => state.load(EditList.document.path(peer), EditList.EditList), {
    concurrency: 8,
  })
  const sessions = yield* Effect.cached(Beacons.take)
  for (const [index, peer] of peers.entries()) {
    const at = Collision.peerEditTime(file, own, lists[index], now)
    if (at === undefined) continue
    const beacon = (yield* sessions).beacons.find((living) => living.id === peer)
    if (beacon !== undefined && (yield* isUncommitted(file, at)))
      return (yield* Settings.say(GuardMessages.peerEdited))(Collision.namePeer(beacon), Time.span(now - at))
  }
  return undefined
})

export const findings = Effect.fnUntraced(function* (
  call: Call,
): Effect.fn.Return<ReadonlyArray<Finding>, never, InSession> {
  const file = yield* target(call)
  if (file === undefined) return []
  const own = yield* Session.read(EditList.document)
  if (own?.allowed.includes(file)) return []
  const now = yield* Clock.currentTimeMillis
  const reason = (yield* byPeerEdit(file, own, now)) ?? (yield* (yield* GuardPartner).claimOn(file))
  if (reason === undefined) return []
  const language = yield* Settings.language
  yield* Notices.post("collision", {
    slot: "warning",
    text: GuardMessages.colliding[language](Path.name(file)),
    until: now + SHOWN_MS,
  })
  return [Collision.finding(call.tool, file, reason, language)]
})
