/** Two sessions at work on one file. */
import * as Schema from "effect/Schema"
import type { Beacon } from "../beacon/Beacon.ts"
import type { Finding } from "../gate/Finding.ts"
import * as Say from "../messages/Guard.ts"
import type { Language } from "../messages/Phrase.ts"
import * as Document from "../session/Document.ts"
import * as Text from "../text/Text.ts"
import * as Time from "../text/Time.ts"

const WINDOW_MS = 30 * Time.MINUTE

/** Files go by their real paths, so links cannot hide a collision and two worktrees never share a file. */
export const Edits = Schema.Struct({
  editedAt: Schema.Record(Schema.String, Schema.Finite),
  /** Files that the owner lets this session edit anyway. */
  allowed: Schema.Array(Schema.String),
})
export type Edits = typeof Edits.Type

export const document: Document.Document<Edits> = Document.make("edits", Edits)

const none: Edits = { editedAt: {}, allowed: [] }

const isRecent = (at: number, now: number): boolean => Math.abs(now - at) <= WINDOW_MS

export const record = (edits: Edits = none, file: string, now: number): Edits => ({
  ...edits,
  editedAt: {
    ...Object.fromEntries(Object.entries(edits.editedAt).filter(([, at]) => isRecent(at, now))),
    [file]: now,
  },
})

export const allow = (edits: Edits = none, file: string): Edits => ({
  ...edits,
  allowed: [...new Set([...edits.allowed, file])],
})

/** When the peer edited the file, if that was lately and this session has not been let in since. */
export const contestedSince = (
  file: string,
  own: Edits = none,
  peer: Edits = none,
  now: number,
): number | undefined => {
  const at = peer.editedAt[file]
  return at !== undefined && isRecent(at, now) && at >= (own.editedAt[file] ?? 0) ? at : undefined
}

export const namePeer = ({ id, terminal }: Pick<Beacon, "id" | "terminal">): string => {
  const place = terminal.TMUX_PANE === undefined ? terminal.tty : `tmux ${terminal.TMUX_PANE}`
  return Text.plain(place === undefined ? id.slice(0, 8) : `${id.slice(0, 8)} (${place})`)
}

export const finding = (tool: string, file: string, reason: string, language: Language): Finding => ({
  class: "collision",
  rule: "collision.peer-file",
  kind: tool.toLowerCase(),
  words: [file],
  reason,
  replacement: Say.useWorktree[language],
  origin: "built-in",
})
