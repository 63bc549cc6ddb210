/** The ways in which a call can disturb another session, and the finding for each. */
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import type { Finding } from "../gate/Finding.ts"
import type * as EditList from "../sessions/EditList.ts"
import type * as SessionList from "../sessions/SessionList.ts"
import * as CollisionMessages from "./CollisionMessages.ts"
import * as GuardMessages from "./GuardMessages.ts"

/** Another session that is running. */
export interface Peer {
  readonly id: string
  /** For the owner: its id and name as `ls` prints them, and its terminal. */
  readonly label: string
  readonly cwd: string
  /** Null if its processes cannot be seen from here. */
  readonly pid: number | null
  readonly edits: EditList.EditList
  /** The commit ids of the stash entries that it made. */
  readonly stashes: ReadonlyArray<string>
}

/** How a shell command disturbs a peer, other than by writing to one of its files. */
export type Collision = { readonly peer: Peer } & (
  | { readonly _tag: "WorkingCopy"; readonly root: string; readonly files: ReadonlyArray<string> }
  | { readonly _tag: "Stash"; readonly entry: string }
  | { readonly _tag: "Folder"; readonly folder: string }
  | { readonly _tag: "Session" }
  | { readonly _tag: "Process"; readonly pid: number; readonly program: string }
)

const FILE_RULE = "collision.peer-file"
const WORKING_COPY_RULE = "collision.working-copy"
const SHOWN_FILES = 5

export const label = ({ id, terminal }: Pick<SessionList.Row, "id" | "terminal">, name: string): string => {
  const place = terminal.TMUX_PANE === undefined ? terminal.tty : `tmux ${terminal.TMUX_PANE}`
  return Text.plain(`${id.slice(0, 8)} (${place === undefined ? name : `${name}, ${place}`})`)
}

export const fileFinding = (tool: string, file: string, reason: string, language: Language): Finding => ({
  class: "collision",
  rule: FILE_RULE,
  kind: tool.toLowerCase(),
  words: [file],
  reason,
  replacement: GuardMessages.useWorktree[language],
  origin: "built-in",
})

const describe = (collision: Collision, language: Language): Pick<Finding, "rule" | "reason" | "replacement"> => {
  const [says, instead] = [CollisionMessages.reason[language], CollisionMessages.replacement[language]]
  const peer = collision.peer.label
  switch (collision._tag) {
    case "WorkingCopy": {
      const { files } = collision
      const reason = says.workingCopy(peer, files.slice(0, SHOWN_FILES).join(", "), files.length - SHOWN_FILES)
      return { rule: WORKING_COPY_RULE, reason, replacement: instead.workingCopy }
    }
    case "Stash":
      return { rule: "collision.stash", reason: says.stash(peer, collision.entry), replacement: instead.stash }
    case "Folder":
      return { rule: "collision.folder", reason: says.folder(peer, collision.folder), replacement: instead.folder }
    case "Session":
      return { rule: "collision.process", reason: says.session(peer), replacement: instead.process }
    case "Process": {
      const reason = says.process(peer, collision.pid, collision.program)
      return { rule: "collision.process", reason, replacement: instead.process }
    }
  }
}

export const finding = (
  tool: string,
  words: ReadonlyArray<string>,
  collision: Collision,
  language: Language,
): Finding => {
  const { rule, reason, replacement } = describe(collision, language)
  return {
    class: "collision",
    rule,
    kind: tool.toLowerCase(),
    words,
    reason: Text.plain(reason),
    replacement,
    origin: "built-in",
  }
}

export const isAboutFile = ({ rule }: Finding): boolean => rule === FILE_RULE

/** A worktree of its own separates a session's files from the others'. The stash and the processes are still shared. */
export const isSolvedByWorktree = (found: Finding): boolean => isAboutFile(found) || found.rule === WORKING_COPY_RULE
