/** Tells the owner's prompts from those that Claude Code and watchdeck make. */

/** Begins the prompt with which a handoff starts the fresh conversation. */
export const CONTINUATION = "watchdeck has handed the work over to this fresh conversation."

/** Text that Claude Code, and not the user, puts in a prompt. */
const NOT_TYPED =
  /^(<(local-command|task-notification|system-reminder|bash-|teammate-message|cross-session-message)|\[Request interrupted)/
const OWN_COMMAND = /^\/(watchdeck:|(bypass-)?handoff(\s|$))/
/** The owner's ways in. A prompt that is sent from outside the session comes from a plugin. */
const OWNERS_ORIGIN = /^(human|composer|bridge|sdk|plugin|channel|slack-ping)$/

/** The text between a pair of tags. */
export const tagged = (text: string, name: string): string | undefined =>
  new RegExp(`<${name}>([^]*?)</${name}>`).exec(text)?.[1]

export const isCommand = (text: string): boolean => text.startsWith("<command-")

/** The prompt as the owner gave it, or nothing if somebody else did. `origin` is the host's word for its source. */
export const ofOwner = (text: string, origin = "human"): string | undefined => {
  const command = isCommand(text) ? tagged(text, "command-name") : undefined
  const typed = (command === undefined ? text : `${command} ${tagged(text, "command-args") ?? ""}`).trim()
  const isMade = NOT_TYPED.test(typed) || OWN_COMMAND.test(typed) || typed.includes(CONTINUATION)
  return typed === "" || isMade || !OWNERS_ORIGIN.test(origin) ? undefined : typed
}
