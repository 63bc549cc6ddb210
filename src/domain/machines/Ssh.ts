/** How the user's own ssh is called. Keys, jump hosts and the checking of host keys are left to the user's config. */
import type { Variables } from "../base/System.ts"
import type { Machine } from "./Machine.ts"

type Argv = readonly [program: string, ...args: ReadonlyArray<string>]

/** These outrank the user's config. */
const OPTIONS = [
  // ssh before 8.7 lacks the last three options. A list of names would replace the user's own list.
  "IgnoreUnknown=*",
  "ConnectTimeout=10",
  // The other machine gets no way back to this one.
  "ClearAllForwardings=yes",
  "ForwardAgent=no",
  "ForwardX11=no",
  "Tunnel=no",
  "PermitLocalCommand=no",
  // A shared connection is used if there is one, but none is started, since it would end with ours.
  "ControlMaster=no",
  // A host that is set up for another purpose must still run our command.
  "RemoteCommand=none",
  "SessionType=default",
  "StdinNull=no",
  "ForkAfterAuthentication=no",
].flatMap((option) => ["-o", option])

export const NOT_INSTALLED = "no watchdeck was found"

/**
 * The login shell may be bash, zsh, fish or csh. They all pass a text in single quotes on unchanged, as long as it has
 * no backslash, exclamation mark or line break. The folders are those in which `install` leaves its launchers and Node.
 */
const command = (words: string): string => {
  const steps = [
    'data="${XDG_DATA_HOME:-$HOME/.local/share}/watchdeck"',
    'PATH="$PATH:$HOME/.local/bin:$data"',
    '{ read -r node <"$data/node"; } 2>/dev/null && PATH="$PATH:${node%/*}"',
    'export PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"',
    `command -v watchdeck >/dev/null || { echo "${NOT_INSTALLED}" >&2; exit 127; }`,
    `exec watchdeck ${words}`,
  ]
  return `sh -c '${steps.join("; ")}'`
}

export const serve = ({ destination }: Machine): Argv => [
  "ssh",
  "-T",
  "-o",
  "BatchMode=yes",
  ...OPTIONS,
  destination,
  command("serve"),
]

/** The ssh for a jump host does not inherit BatchMode, and without a terminal it would ask in a window. */
export const WITHOUT_PROMPTS: Variables = {
  SSH_ASKPASS_REQUIRE: "never",
  SSH_ASKPASS: undefined,
  DISPLAY: undefined,
  WAYLAND_DISPLAY: undefined,
}

/** Nothing for an id that a shell or the command line could read as anything else. */
export const jump = ({ destination }: Machine, id: string): Argv | undefined =>
  /^\w[\w-]*$/.test(id) ? ["ssh", "-t", ...OPTIONS, destination, command(`jump --attach ${id}`)] : undefined
