/** Checks whether a call would disturb another session. */
import * as Arr from "effect/Array"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as Time from "../../domain/base/Time.ts"
import type { Call } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import * as Evaluation from "../../domain/gate/Evaluation.ts"
import type { Finding } from "../../domain/gate/Finding.ts"
import type { Exposure } from "../../domain/gate/loss/Exposure.ts"
import * as Collision from "../../domain/guard/Collision.ts"
import * as Hazard from "../../domain/guard/collision/Hazard.ts"
import * as PeerFiles from "../../domain/guard/collision/PeerFiles.ts"
import * as CollisionMessages from "../../domain/guard/CollisionMessages.ts"
import * as GuardMessages from "../../domain/guard/GuardMessages.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import * as EditList from "../../domain/sessions/EditList.ts"
import * as Command from "../../domain/shell/Command.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import { Git } from "../../services/Git.ts"
import { GuardPartner } from "../../services/GuardPartner.ts"
import * as Log from "../../services/Log.ts"
import type { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as Measure from "../gate/Measure.ts"
import * as Edits from "../sessions/Edits.ts"
import * as Notices from "../sessions/Notices.ts"
import * as CallEdits from "./CallEdits.ts"
import * as Peers from "./Peers.ts"
import * as ShellChanges from "./ShellChanges.ts"

const SHOWN_MS = 2 * Time.MINUTE
/** Limit for files and for commands, to keep the question short. */
const MAX_FINDINGS = 5
/** Each file costs two git calls. */
const MAX_CHECKED_FILES = 25

/** What the gate has found out about a call. */
export interface Judged {
  readonly commands: ReadonlyArray<Command.Command>
  readonly exposure: Exposure
}

type Findings = ReadonlyArray<Finding>

/** If git cannot say, the edit counts as uncommitted. */
const isUncommitted = Effect.fnUntraced(
  function* ({ file, at }: PeerFiles.Edit) {
    const git = yield* Git
    const checkout = yield* git.checkout(Path.parent(file))
    if (checkout === undefined) return false
    const read = (...args: ReadonlyArray<string>) =>
      git.read(checkout.root, ["--literal-pathspecs", ...args, "--", file], { timeoutMs: 2000 })
    if ((yield* read("status", "--porcelain", "--untracked-files=all")) === "") return false
    // If the file was committed after the other session's edit, the present change is somebody else's.
    return Number(yield* read("log", "-1", "--format=%ct")) * Time.SECOND < at
  },
  Log.orElse("git could not say whether a file is committed.", true),
)

/** Reads the other sessions' edits first. They rarely include the files, and then no git call or process check is needed. */
const byPeerEdits = Effect.fnUntraced(function* (call: Call, paths: ReadonlySet<string>, ids: ReadonlyArray<string>) {
  const [own, now] = [yield* Edits.own, yield* Clock.currentTimeMillis]
  const contested = (edits: EditList.EditList) => PeerFiles.contested(paths, own, edits, now)
  const lists = yield* Edits.documentsOf(ids, EditList.document)
  const editors = [...lists].flatMap(([id, edits]) => (contested(edits).length > 0 ? [id] : []))
  const reasons = new Map<string, string>()
  for (const { label, edits } of yield* Peers.living(editors))
    for (const edit of contested(edits).slice(0, MAX_CHECKED_FILES)) {
      if (reasons.size >= MAX_FINDINGS || reasons.has(edit.file) || !(yield* isUncommitted(edit))) continue
      const [language, ago] = [yield* Settings.language, Time.span(now - edit.at)]
      const reason = ToolCall.isShell(call.tool)
        ? CollisionMessages.reason[language].file(label, Text.plain(Path.name(edit.file)), ago)
        : GuardMessages.peerEdited[language](label, ago)
      reasons.set(edit.file, reason)
    }
  for (const file of paths) {
    const claim = yield* (yield* GuardPartner).claimOn(file)
    if (claim !== undefined && !reasons.has(file) && !own.allowed.includes(file)) reasons.set(file, claim)
  }
  return [...reasons].slice(0, MAX_FINDINGS)
})

const aboutFiles = Effect.fnUntraced(function* (
  call: Call,
  paths: ReadonlyArray<string>,
  peerIds: ReadonlyArray<string>,
): Effect.fn.Return<
  Findings,
  never,
  Environment | Files | Git | Processes | Session.Session | Settings.Settings | State
> {
  const reasons = paths.length === 0 ? [] : yield* byPeerEdits(call, new Set(paths), peerIds)
  if (reasons[0] === undefined) return []
  const language = yield* Settings.language
  yield* Notices.post("collision", {
    slot: "warning",
    text: GuardMessages.colliding[language](Path.name(reasons[0][0])),
    until: (yield* Clock.currentTimeMillis) + SHOWN_MS,
  })
  return reasons.map(([file, reason]) => Collision.fileFinding(call.tool, file, reason, language))
})

const measure = Effect.fnUntraced(
  function* (hazards: ReadonlyArray<Hazard.Hazard>, peerIds: ReadonlyArray<string>) {
    const peers = hazards.length === 0 ? [] : yield* Peers.living(peerIds)
    if (peers.length === 0) return []
    const own = { pid: Beacon.toPid((yield* Environment).variables.CLAUDE_PID), edits: yield* Edits.own }
    return (yield* Measure.settle((facts) => Hazard.collisions(hazards, peers, own, facts))).value
  },
  Log.orElse("A command could not be checked for collisions in time.", []),
)

const describe = Effect.fnUntraced(function* (call: Call, { command, collision }: Hazard.Found) {
  const language = yield* Settings.language
  const found = Collision.finding(call.tool, Evaluation.shown(Command.words(command), language), collision, language)
  return { ...found, reason: Shield.mask(found.reason, language) }
})

const ofShell = Effect.fnUntraced(function* (
  call: Call,
  { commands, exposure }: Judged,
): Effect.fn.Return<
  Findings,
  never,
  Environment | Files | Git | Processes | Session.Session | Settings.Settings | State
> {
  const hazards = Hazard.among(commands, (yield* Session.identity).cwd, (yield* Environment).folders.home)
  if (hazards.length + exposure.saves.length + exposure.writes.length === 0) return []
  const peerIds = yield* Edits.peerIds
  const found = (yield* measure(hazards, peerIds)).slice(0, 4 * MAX_FINDINGS)
  const ofCommands = yield* Effect.forEach(found, (one) => describe(call, one))

  // The finding about a working copy names its files already.
  const roots = found.flatMap(({ collision }) => (collision._tag === "WorkingCopy" ? [collision.root] : []))
  const paths = yield* ShellChanges.pathsOf(exposure)
  const others = [...paths.existing, ...paths.created].filter((path) => !roots.some((it) => Path.isWithin(it, path)))
  const ofFiles = yield* aboutFiles(call, others, peerIds)

  const contested = ofFiles.flatMap(({ words }) => words)
  yield* ShellChanges.expect({ id: call.id, ...paths, contested, stashesIn: Hazard.stashingFolders(hazards) })
  return [...Arr.dedupeWith(ofCommands, (one, other) => one.reason === other.reason).slice(0, MAX_FINDINGS), ...ofFiles]
})

/** For a shell call, this also notes what the call will change, for `CallEdits`. */
export const findings = Effect.fnUntraced(function* (
  call: Call,
  judged: Judged,
): Effect.fn.Return<
  Findings,
  never,
  Environment | Files | Git | Processes | Session.Session | Settings.Settings | State
> {
  if (ToolCall.isShell(call.tool)) return yield* ofShell(call, judged)
  const file = yield* CallEdits.target(call)
  return file === undefined ? [] : yield* aboutFiles(call, [file], yield* Edits.peerIds)
})
