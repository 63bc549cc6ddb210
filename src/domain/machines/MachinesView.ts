/** What `watchdeck machines` prints. */
import * as Line from "../base/Line.ts"
import * as Text from "../base/Text.ts"
import type { Machine } from "./Machine.ts"

export const table = (machines: ReadonlyArray<Machine>): string =>
  machines.length === 0
    ? "No machines. Add one with: watchdeck machines add NAME DESTINATION"
    : Line.table([
        ["NAME", "DESTINATION", "AUTO-APPROVE"],
        ...machines.map(({ name, destination, autoApprove }) => [name, destination, autoApprove ? "on" : "off"]),
      ])

export const reach = ({ name, autoApprove }: Machine): string =>
  autoApprove
    ? `This machine's approve rules and YOLO also act on ${name}.`
    : `This machine's approve rules and YOLO do not act on ${name}. --auto-approve switches that on.`

/** `before` is the entry that had this name. */
export const added = (machine: Machine, before: Machine | undefined, version: string, sessions: number): string =>
  `${before ? "Checked" : "Added"} ${machine.name}: watchdeck ${version}, ${Text.count(sessions, "session")}.\n${reach(machine)}`

export const refused = ({ name, destination }: Machine, before: Machine | undefined, problem: string): string =>
  `${name} (${destination}) was not ${before ? "changed" : "added"}. ${problem}`

export const taken = ({ name, destination }: Machine): string =>
  `${name} already stands for ${destination}. Choose another name, or first run: watchdeck machines remove ${name}`
