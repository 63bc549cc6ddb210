/** The doctor's findings, and how they are shown. */
import * as Line from "../base/Line.ts"
import * as Path from "../base/Path.ts"
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as InstallMessages from "../install/InstallMessages.ts"
import * as DoctorMessages from "./DoctorMessages.ts"

/** The most serious first. */
const LEVELS = ["red", "yellow", "green"] as const
export type Level = (typeof LEVELS)[number]

export interface Observation {
  readonly level: Level
  readonly words: InstallMessages.Words
}

export const green = (words: InstallMessages.Words): Observation => ({ level: "green", words })
export const yellow = (words: InstallMessages.Words): Observation => ({ level: "yellow", words })
export const red = (words: InstallMessages.Words): Observation => ({ level: "red", words })

/** The observations, or one green one if there are none. */
export const orElse = (observed: ReadonlyArray<Observation>, fine: InstallMessages.Words): ReadonlyArray<Observation> =>
  observed.length > 0 ? observed : [green(fine)]

export interface Finding {
  readonly check: string
  readonly level: Level
  readonly summary: string
  readonly remedy: string | null
}

export interface DoctorReport {
  /** The level of the most serious finding. */
  readonly level: Level
  readonly findings: ReadonlyArray<Finding>
}

const count = (findings: ReadonlyArray<Finding>, level: Level): number =>
  findings.filter((finding) => finding.level === level).length

export const make = (
  checks: Readonly<Record<string, ReadonlyArray<Observation>>>,
  language: Language,
): DoctorReport => {
  const findings = Object.entries(checks).flatMap(([check, observations]) =>
    observations.map(({ level, words }): Finding => {
      const [summary, remedy] = words[language]
      return { check, level, summary: Text.plain(summary), remedy: remedy === undefined ? null : Text.plain(remedy) }
    }),
  )
  return { level: LEVELS.find((level) => count(findings, level) > 0) ?? "green", findings }
}

const MARKS: Readonly<Record<Level, string>> = { green: "✓", yellow: "!", red: "✗" }

export const lines = (report: DoctorReport, language: Language, home: string): ReadonlyArray<Line.Line> => {
  const { level, findings } = report
  const width = Math.max(...findings.map(({ check }) => check.length)) + 2
  const amount = (of: Level): number => count(findings, of)
  const total = DoctorMessages.total[language](amount("red"), amount("yellow"), amount("green"))
  return [
    ...findings.flatMap((finding) => [
      [
        Line.span(`${MARKS[finding.level]} ${finding.check.padEnd(width)}`, { color: finding.level }),
        Line.span(Path.abbreviateAll(finding.summary, home)),
      ],
      ...(finding.remedy === null
        ? []
        : [[Line.span(`${" ".repeat(width + 2)}→ ${Path.abbreviateAll(finding.remedy, home)}`, { bold: true })]]),
    ]),
    [],
    [Line.span(total, { color: level, bold: true })],
  ]
}
