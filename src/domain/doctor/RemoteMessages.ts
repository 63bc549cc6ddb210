/** What `doctor` finds about other machines. */
import * as Text from "../base/Text.ts"
import { type Words, words } from "../install/InstallMessages.ts"
import type { Machine } from "../machines/Machine.ts"

export const none: Words = words(["No other machine is added."], ["Kein anderer Rechner ist hinzugefügt."])

export const connected = ({ name, autoApprove }: Machine, version: string, sessions: number): Words =>
  words(
    [`${name}: watchdeck ${version}, ${Text.count(sessions, "session")}${autoApprove ? ", auto-approve is on" : ""}`],
    [`${name}: watchdeck ${version}, Sitzungen: ${sessions}${autoApprove ? ", auto-approve ist an" : ""}`],
  )

export const unreachable = ({ name }: Machine, problem: string): Words =>
  words(
    [`${name} is not connected. ${problem}`, `If you no longer use it, run: watchdeck machines remove ${name}`],
    [`${name} ist nicht verbunden. ${problem}`, `Falls du ihn nicht mehr nutzt: watchdeck machines remove ${name}`],
  )

export const damaged = (problem: string): Words =>
  words(
    [problem, "No other machine is shown until the file is fixed."],
    [problem, "Bis die Datei korrigiert ist, wird kein anderer Rechner angezeigt."],
  )
