/** An evaluation as `explain --json` prints it. The field names are public. */
import type { Language } from "../base/Phrase.ts"
import * as Command from "../shell/Command.ts"
import * as MachineFacts from "../shell/MachineFacts.ts"
import type { ScriptLine } from "../shell/ScriptLine.ts"
import * as Evaluation from "./Evaluation.ts"
import * as Finding from "./Finding.ts"
import * as InScript from "./InScript.ts"
import * as Profile from "./Profile.ts"

const MAX_COMMANDS = 200

export interface Trace {
  readonly profile: Profile.Profile
  readonly commands: ReadonlyArray<
    Pick<Command.Command, "place" | "via"> & {
      readonly words: ReadonlyArray<string>
      readonly folder: string | null
      readonly script?: InScript.Place
    }
  >
  /** How many more commands there are. */
  readonly omitted: number
  readonly facts: ReadonlyArray<{ readonly asked: string; readonly answer: string | null }>
  /** Rules that matched but are switched off, each with the file that switches it off. */
  readonly exceptions: ReadonlyArray<{ readonly rule: string; readonly origin: string }>
  readonly profiles: Readonly<Record<string, Profile.Action>>
}

export interface Explained {
  readonly class: Profile.Class | "allow"
  readonly action: Profile.Action
  readonly findings: ReadonlyArray<Finding.Finding>
  /** The existing files and folders that would be saved before the call runs. */
  readonly saves: ReadonlyArray<string>
  readonly trace: Trace
}

/** A file or a listing may hold secrets, so only its size is shown. */
const summary = ({ probe: { _tag }, answer: fact }: MachineFacts.Measurement): string | undefined => {
  if (fact._tag !== "Known") return fact._tag === "Absent" && _tag === "kind" ? "missing" : undefined
  const answer = fact.value
  const lines = answer.trim().split(_tag === "list" ? "/" : "\n")
  if (answer === "") return "nothing"
  if (_tag === "file" || _tag === "script" || answer.includes("\0")) return `${answer.length} characters`
  return lines.length > 3 ? `${lines.length} entries` : lines.map((line) => line.trim()).join(", ")
}

export const explain = (
  { findings, scene, matches }: Evaluation.Evaluation,
  saves: ReadonlyArray<string>,
  measured: ReadonlyArray<MachineFacts.Measurement>,
  language: Language,
  profile: Profile.Profile,
): Explained => {
  const safe = (text: string): string => Evaluation.shown([text], language).join("")
  const orNull = (text: string | undefined): string | null => (text === undefined ? null : safe(text))
  const placeOf = (script: ScriptLine): InScript.Place => ({
    line: script.line,
    file: safe(InScript.placeOf(script, scene).file),
  })
  const excepted = matches.flatMap(({ exception }) => exception ?? [])
  return {
    class: Finding.gravest(findings),
    action: Finding.strictest(findings, profile),
    findings,
    saves,
    trace: {
      profile,
      commands: scene.commands.slice(0, MAX_COMMANDS).map((command) => ({
        words: Evaluation.shown(Command.words(command), language),
        folder: orNull(command.folder),
        place: command.place,
        via: command.via.map(safe),
        ...(command.script && { script: placeOf(command.script) }),
      })),
      omitted: Math.max(0, scene.commands.length - MAX_COMMANDS),
      facts: measured.map((one) => ({ asked: safe(MachineFacts.describe(one.probe)), answer: orNull(summary(one)) })),
      exceptions: [...new Set(excepted)].map(({ value, origin }) => ({ rule: value, origin })),
      profiles: Object.fromEntries(Profile.ALL.map((one) => [one, Finding.strictest(findings, one)])),
    },
  }
}
