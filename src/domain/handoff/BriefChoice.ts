/** Which brief a new session continues from. */
import * as Time from "../base/Time.ts"
import type { Beacon } from "../sessions/Beacon.ts"
import * as Brief from "./Brief.ts"

type Briefs = ReadonlyArray<Brief.Filed>

/** An automatic brief is kept for its own terminal this long, because no session runs there during the switch. */
const RESERVED_MS = Time.MINUTE

/** A name for the terminal that survives `/clear` and a restart. If no terminal is known, the process id is used. */
export const terminalOf = ({ terminal, pid, pidSpace }: Beacon): string | null => {
  const names = Object.entries(terminal).flatMap(([name, value]) => (name === "TERM_PROGRAM" ? [] : [value]))
  if (names.length > 0) return [pidSpace, ...names].join(" ")
  return pid === null ? null : `${pidSpace} ${pid}`
}

/** The briefs that may still be restored, newest first. A session's newer brief supersedes its older ones. */
export const current = (briefs: Briefs, now: number, maxAgeMs: number): Briefs =>
  briefs
    .filter(({ kind, isForeign, id }) => kind !== "snapshot" && (!isForeign || id === Brief.LATEST))
    .filter(({ session }, index, all) => session === null || all.findIndex((it) => it.session === session) === index)
    .filter(({ at }) => now - at < maxAgeMs)

export interface NewSession {
  readonly now: number
  readonly terminal: string | null
  /** The ids of the other running sessions. */
  readonly running: ReadonlySet<string>
}

/** In order of preference: briefs from the same terminal, then those whose session has ended. */
export const rank = (briefs: Briefs, { now, terminal, running }: NewSession): Briefs => {
  const isOwn = (brief: Brief.Filed): boolean => terminal !== null && brief.terminal === terminal
  const isFree = ({ session, kind, changedAt }: Brief.Filed): boolean =>
    (session === null || !running.has(session)) && (kind !== "automatic" || now - changedAt >= RESERVED_MS)
  return [...briefs.filter(isOwn), ...briefs.filter((brief) => !isOwn(brief) && isFree(brief))]
}
