/** The doctor's findings, and how they are shown. */
import * as Path from "../host/Path.ts"
import * as Say from "../messages/Doctor.ts"
import type { Language } from "../messages/Phrase.ts"
import * as Line from "../screen/Line.ts"
import * as Text from "../text/Text.ts"

export type Level = "green" | "yellow" | "red"

export interface Observation {
  readonly level: Level
  readonly words: Say.Words
}

export const green = (words: Say.Words): Observation => ({ level: "green", words })
export const yellow = (words: Say.Words): Observation => ({ level: "yellow", words })
export const red = (words: Say.Words): Observation => ({ level: "red", words })

/** What was observed, or the good news if nothing was. */
export const orElse = (observed: ReadonlyArray<Observation>, fine: Say.Words): ReadonlyArray<Observation> =>
  observed.length > 0 ? observed : [green(fine)]

export interface Finding {
  readonly check: string
  readonly level: Level
  readonly summary: string
  readonly remedy: string | null
}

export interface Report {
  /** That of the gravest finding. */
  readonly level: Level
  readonly findings: ReadonlyArray<Finding>
}

const count = (findings: ReadonlyArray<Finding>, level: Level): number =>
  findings.filter((finding) => finding.level === level).length

export const make = (checks: Readonly<Record<string, ReadonlyArray<Observation>>>, language: Language): Report => {
  const findings = Object.entries(checks).flatMap(([check, observations]) =>
    observations.map(({ level, words }): Finding => {
      const [summary, remedy] = words[language]
      return { check, level, summary: Text.plain(summary), remedy: remedy === undefined ? null : Text.plain(remedy) }
    }),
  )
  return { level: count(findings, "red") > 0 ? "red" : count(findings, "yellow") > 0 ? "yellow" : "green", findings }
}

const MARKS: Readonly<Record<Level, string>> = { green: "✓", yellow: "!", red: "✗" }

export const lines = ({ level, findings }: Report, language: Language, home: string): ReadonlyArray<Line.Line> => {
  const width = Math.max(...findings.map(({ check }) => check.length)) + 2
  const total = Say.total[language](count(findings, "red"), count(findings, "yellow"), count(findings, "green"))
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
