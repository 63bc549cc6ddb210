/** The doctor's findings, and how they are shown. */
import * as Line from "../base/Line.ts"
import * as Path from "../base/Path.ts"
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as InstallMessages from "../install/InstallMessages.ts"
import * as DoctorMessages from "./DoctorMessages.ts"

export type Level = "green" | "yellow" | "red"

export interface Observation {
  readonly level: Level
  readonly words: InstallMessages.Words
}

export const green = (words: InstallMessages.Words): Observation => ({ level: "green", words })
export const yellow = (words: InstallMessages.Words): Observation => ({ level: "yellow", words })
export const red = (words: InstallMessages.Words): Observation => ({ level: "red", words })

/** What was observed, or the good news if nothing was. */
export const orElse = (observed: ReadonlyArray<Observation>, fine: InstallMessages.Words): ReadonlyArray<Observation> =>
  observed.length > 0 ? observed : [green(fine)]

export interface Finding {
  readonly check: string
  readonly level: Level
  readonly summary: string
  readonly remedy: string | null
}

export interface DoctorReport {
  /** That of the gravest finding. */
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
  return { level: count(findings, "red") > 0 ? "red" : count(findings, "yellow") > 0 ? "yellow" : "green", findings }
}

const MARKS: Readonly<Record<Level, string>> = { green: "✓", yellow: "!", red: "✗" }

export const lines = (
  { level, findings }: DoctorReport,
  language: Language,
  home: string,
): ReadonlyArray<Line.Line> => {
  const width = Math.max(...findings.map(({ check }) => check.length)) + 2
  const total = DoctorMessages.total[language](
    count(findings, "red"),
    count(findings, "yellow"),
    count(findings, "green"),
  )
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
