/** Decides whether two sessions are editing the same file. */
import * as EditList from "../sessions/EditList.ts"
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import type { Finding } from "../gate/Finding.ts"
import type { Beacon } from "../sessions/Beacon.ts"
import * as GuardMessages from "./GuardMessages.ts"

const WINDOW_MS = 30 * Time.MINUTE

const isRecent = (at: number, now: number): boolean => Math.abs(now - at) <= WINDOW_MS

/** The time of the other session's edit, if it is recent and this session has not edited the file since. */
export const peerEditTime = (
  file: string,
  own: EditList.EditList = EditList.empty,
  peer: EditList.EditList = EditList.empty,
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
  replacement: GuardMessages.useWorktree[language],
  origin: "built-in",
})
