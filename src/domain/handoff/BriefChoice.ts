/** Which brief a new session continues from. */
import * as Time from "../base/Time.ts"
import type { Beacon } from "../sessions/Beacon.ts"
import * as Brief from "./Brief.ts"

/** While an automatic handoff switches, its session has ended and its successor has not begun. */
const RESERVED_MS = Time.MINUTE

/** What stays the same across `/clear` and a restart. Without a terminal, the process has to do. */
export const terminalOf = ({ terminal, pid, pidSpace }: Beacon): string | null => {
  const names = Object.entries(terminal).flatMap(([name, value]) => (name === "TERM_PROGRAM" ? [] : [value]))
  return names.length > 0 ? [pidSpace, ...names].join(" ") : pid === null ? null : `${pidSpace} ${pid}`
}

/** The briefs that may still be restored, newest first. A session's newer brief supersedes its older ones. */
export const current = (
  briefs: ReadonlyArray<Brief.Filed>,
  now: number,
  maxAgeMs: number,
): ReadonlyArray<Brief.Filed> =>
  briefs
    .filter(({ kind, isForeign, id }) => kind !== "snapshot" && (!isForeign || id === Brief.LATEST))
    .filter(({ session }, index, all) => session === null || all.findIndex((it) => it.session === session) === index)
    .filter(({ at }) => now - at < maxAgeMs)

export interface Newcomer {
  readonly now: number
  readonly terminal: string | null
  /** The ids of the other sessions that run. */
  readonly running: ReadonlySet<string>
}

/** In order of preference: the own terminal's, then those whose session has ended. */
export const rank = (
  briefs: ReadonlyArray<Brief.Filed>,
  { now, terminal, running }: Newcomer,
): ReadonlyArray<Brief.Filed> => {
  const isOwn = (brief: Brief.Filed): boolean => terminal !== null && brief.terminal === terminal
  const isFree = ({ session, kind, changedAt }: Brief.Filed): boolean =>
    (session === null || !running.has(session)) && (kind !== "automatic" || now - changedAt >= RESERVED_MS)
  return [...briefs.filter(isOwn), ...briefs.filter((brief) => !isOwn(brief) && isFree(brief))]
}
