/** The environment. */
export type Variables = Readonly<Record<string, string | undefined>>

/** Whether the mod acts in the session that started this process. A nested Claude Code inherits the variable. */
export const hasMod = ({ WATCHDECK_MOD, CLAUDE_PID }: Variables): boolean =>
  Boolean(CLAUDE_PID) && WATCHDECK_MOD === CLAUDE_PID
