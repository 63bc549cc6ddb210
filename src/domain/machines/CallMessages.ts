/** What the owner is told about a call to another machine. `action` is a noun, such as "answer". */
import type { Link } from "../sessions/SessionList.ts"

type State = Pick<Link, "machine" | "problem">

export const unreachable = ({ machine, problem }: State): string =>
  problem === null ? `${machine} did not answer in time.` : `${machine} did not answer. ${problem}`

export const notAmongAnswers = (typed: string, silent: ReadonlyArray<State>): string => {
  const slow = silent.find(({ problem }) => problem === null)
  const hint = slow === undefined ? "" : ` To wait longer for one, name it: ${typed}@${slow.machine}`
  return `No session matches "${typed}" on the machines that answered.${hint}`
}

export const notSent = ({ machine, problem }: State): string =>
  `${machine} is not connected, so nothing was sent. ${problem ?? ""}`.trim()

export const unknownMachine = (machine: string): string =>
  `No machine is called ${machine}. \`watchdeck machines list\` shows them.`

export const tooLarge = (action: string, machine: string): string => `The ${action} is too large to send to ${machine}.`

export const unsupported = (machine: string, version: string): string =>
  `watchdeck ${version} on ${machine} cannot do this. Update it there.`

export const unreadable = (machine: string, version: string): string =>
  `The reply of watchdeck ${version} on ${machine} cannot be read. Update the side that is older.`

export const cut = (machine: string): string => `The connection to ${machine} broke.`

export const withdrawn = (action: string, machine: string): string =>
  `The connection to ${machine} broke, and the ${action} was not applied. It is safe to repeat it.`

export const uncertain = (action: string, machine: string): string =>
  `The connection to ${machine} broke, and it is not known yet whether the ${action} was applied. Look at the session before you repeat it.`

export const applied = (action: string, machine: string): string =>
  `${machine} is back: the ${action} that was cut off was applied.`

export const notApplied = (action: string, machine: string): string =>
  `${machine} is back: the ${action} that was cut off was not applied.`

export const newestOnly = (machine: string, count: number): string =>
  `Only the newest ${count} events of ${machine} are shown.`
