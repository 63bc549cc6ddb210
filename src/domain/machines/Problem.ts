/** Why a machine is not connected, and what to do about it. */
import * as Data from "effect/Data"
import * as NodeVersion from "../base/NodeVersion.ts"
import * as Text from "../base/Text.ts"
import * as Shield from "../shield/Shield.ts"
import type { Machine } from "./Machine.ts"
import * as Ssh from "./Ssh.ts"

export class Problem extends Data.TaggedError("Problem")<{
  readonly message: string
  /** Only a person can mend it, so it is tried rarely: repeated failed logins get an address banned. */
  readonly isLasting: boolean
}> {}

const passing = (message: string): Problem => new Problem({ message, isLasting: false })
const lasting = (message: string): Problem => new Problem({ message, isLasting: true })

/** Another machine's words, as one short line that is safe to draw. */
export const quote = (text: string): string => Text.clip(Shield.mask(Text.plain(text.slice(0, 8192)), "en"), 500)

export const noSsh: Problem = lasting("ssh is not installed on this machine, or not on the PATH. Install OpenSSH.")
export const cannotStart: Problem = passing("ssh could not be started.")
export const closed: Problem = passing("The connection was closed.")
export const silent: Problem = passing("It has stopped answering.")
export const garbled: Problem = passing("It sent something that is not watchdeck's protocol.")
export const excessive: Problem = lasting("It sent more than watchdeck accepts.")
export const noGreeting: Problem = passing(
  "Its watchdeck did not answer in time. The machine may be asleep, or a login script may wait for input.",
)

export const tooOld = ({ name }: Machine, version: string): Problem =>
  lasting(`Its watchdeck ${quote(version)} speaks an older protocol. Update watchdeck on ${name}.`)

export const tooNew = (version: string): Problem =>
  lasting(`Its watchdeck ${quote(version)} speaks a newer protocol. Update watchdeck on this machine.`)

export interface Exit {
  readonly exitCode: number
  /** The end of it. */
  readonly stderr: string
}

/** ssh's own failures have this exit code. Any other is the remote command's. */
const SSH_FAILED = 255

type Causes = ReadonlyArray<readonly [RegExp, Problem]>

const ofSsh = ({ destination }: Machine): Causes => [
  [
    /IDENTIFICATION HAS CHANGED|Host key for .* has changed|REVOKED HOST KEY/,
    lasting(`Its host key has changed or was revoked. Find out why before you accept it: see \`ssh ${destination}\`.`),
  ],
  [
    /Host key verification failed/,
    lasting(`Its host key is not known yet. Run \`ssh ${destination}\` once, and check the key that it shows.`),
  ],
  [
    /Permission denied( \(|,|\.)|Too many authentication failures/,
    lasting(
      `Authentication failed (permission denied). watchdeck never asks for a password, so load a key with \`ssh-add\`, or install one with \`ssh-copy-id ${destination}\`.`,
    ),
  ],
  [/Could not resolve hostname/, passing(`ssh could not resolve the host name of ${destination}.`)],
  [/Connection refused/, passing(`The connection was refused. Check that sshd runs on ${destination}, and its port.`)],
  [/timed out/, passing("The connection timed out. The machine may be off or asleep.")],
  [/No route to host|Network is unreachable/, passing(`There is no route to ${destination}: it is unreachable.`)],
]

const ofCommand = ({ name }: Machine): Causes => [
  [
    new RegExp(`${Ssh.NOT_INSTALLED}|watchdeck: (command )?not found|the plugin is gone`),
    lasting(
      `watchdeck is not installed on ${name}: it was not found on the PATH or in ~/.local/bin. Install it there, and run \`watchdeck install\`.`,
    ),
  ],
  [
    /(unknown|unexpected|no such).*\bserve\b/i,
    lasting(`Its watchdeck is too old, and has no \`serve\`. Update watchdeck on ${name}.`),
  ],
  [
    /no node on the PATH|\bnode\W*: (No such file|(command )?not found)/,
    lasting(`watchdeck finds no node on ${name}. ${NodeVersion.REMEDY}, and run \`watchdeck install\` there.`),
  ],
]

/** Why ssh has ended. After the greeting, what a login script printed earlier explains nothing. */
export const ofExit = (machine: Machine, { exitCode, stderr }: Exit, wasGreeted: boolean): Problem => {
  if (wasGreeted) return closed
  const causes = exitCode === SSH_FAILED ? ofSsh(machine) : ofCommand(machine)
  const said = quote(stderr.trim().split("\n").slice(-3).join(" ")) || `exit status ${exitCode}`
  const other = exitCode === SSH_FAILED ? `ssh failed: ${said}` : `\`watchdeck serve\` did not start there: ${said}`
  return causes.find(([sign]) => sign.test(stderr))?.[1] ?? passing(other)
}
