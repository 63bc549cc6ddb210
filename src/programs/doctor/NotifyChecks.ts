import * as Effect from "effect/Effect"
import * as DoctorMessages from "../../domain/doctor/DoctorMessages.ts"
import { green, red } from "../../domain/doctor/DoctorReport.ts"
import { type Words, words } from "../../domain/install/InstallMessages.ts"
import * as NotifySettings from "../../domain/notify/NotifySettings.ts"
import { Files } from "../../services/Files.ts"
import * as Settings from "../../services/Settings.ts"
import * as CommandRunner from "../notify/CommandRunner.ts"
import type * as Check from "./Check.ts"

const missing = (program: string): Words =>
  words(
    [
      `notifyCommand starts "${program}", which was not found.`,
      "Install it, or give its full path. Each argument is an entry of its own in the list.",
    ],
    [
      `notifyCommand startet "${program}", doch das wurde nicht gefunden.`,
      "Installiere es, oder gib seinen ganzen Pfad an. Jedes Argument ist ein eigener Eintrag der Liste.",
    ],
  )

/** The command is not run, since that would send a message. Its failures show in the check of the log. */
export const command: Check.Check = Effect.gen(function* () {
  const [name] = (yield* Settings.get(NotifySettings.command)) ?? []
  if (name === undefined) return []
  const path = yield* CommandRunner.locate(name)
  const isThere = path !== undefined && (yield* Files.use((files) => files.stat(path)))?.kind === "file"
  return [isThere ? green(DoctorMessages.asIs(path)) : red(missing(name))]
})
