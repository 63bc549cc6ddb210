/** Renders the verdict of `explain` for the terminal. */
import { type Line, span, type Style } from "../base/Line.ts"
import * as Text from "../base/Text.ts"
import type { Finding, Waiver } from "./Finding.ts"
import type { Action } from "./Profile.ts"
import type { Explained, Trace } from "./Trace.ts"

const MEANING: Readonly<Record<Action, readonly [text: string, colour: string]>> = {
  refuse: ["refused", "red"],
  confirm: ["held for two confirmations", "yellow"],
  ask: ["held for one confirmation", "yellow"],
  warn: ["runs with a warning", "yellow"],
  run: ["no objection", "green"],
}

const MAX_SAVES = 20

const safe = (text: string, style?: Style) => span(Text.visible(text).replaceAll("\n", "\\n"), style)
const dim = (text: string) => safe(text, { dim: true })

const section = (title: string, lines: ReadonlyArray<Line>): ReadonlyArray<Line> =>
  lines.length === 0 ? [] : [[], [span(title, { bold: true })], ...lines.map((line) => [span("  "), ...line])]

const command = ({ words, folder, place, via, script }: Trace["commands"][number], cwd: string): Line => {
  const notes = [
    script !== undefined && `${script.file}:${script.line}`,
    via.length > 0 && `via ${via.join(" > ")}`,
    place !== "local" && place,
    folder !== cwd && `in ${folder ?? "an uncertain folder"}`,
  ].filter((note) => note !== false)
  return [safe(Text.spaced(words)), ...(notes.length > 0 ? [dim(`  (${notes.join(", ")})`)] : [])]
}

const WAIVERS: Readonly<Record<Waiver, string>> = {
  "loses-nothing": "It is measured to lose nothing.",
  "holds-no-secret": "The file holds no secret.",
  trusted: "It is a routine step in a trusted repository.",
}

const finding = ({
  rule,
  class: found,
  origin,
  words,
  reason,
  replacement,
  clause,
  waiver,
}: Finding): ReadonlyArray<Line> => [
  [safe(rule, { bold: true }), dim(`  (${found}, ${origin})`)],
  ...(words.length > 0 ? [[dim("  on       "), safe(Text.spaced(words))]] : []),
  [dim("  why      "), safe(reason)],
  ...(clause === undefined ? [] : [[dim("  clause   "), safe(clause)]]),
  ...(waiver === undefined ? [] : [[dim("  waived   "), span(WAIVERS[waiver])]]),
  [dim("  instead  "), safe(replacement)],
]

export const lines = (
  { class: found, action, findings, saves, trace }: Explained,
  forecast: ReadonlyArray<string>,
  cwd: string,
): ReadonlyArray<Line> => [
  [
    span(`${found}: ${MEANING[action][0]}`, { bold: true, color: MEANING[action][1] }),
    dim(`  (profile ${trace.profile})`),
  ],
  ...section("Commands", [
    ...trace.commands.map((one) => command(one, cwd)),
    ...(trace.omitted > 0 ? [[dim(`and ${trace.omitted} more`)]] : []),
  ]),
  ...section("Rules", [
    ...findings.flatMap(finding),
    ...trace.exceptions.map(({ rule, origin }) => [safe(rule), dim(`  (switched off in ${origin})`)]),
  ]),
  ...section(
    "What it would do",
    forecast.map((line) => [safe(line)]),
  ),
  ...section("Saved first", [
    ...saves.slice(0, MAX_SAVES).map((path) => [safe(path)]),
    ...(saves.length > MAX_SAVES ? [[dim(`and ${saves.length - MAX_SAVES} more`)]] : []),
  ]),
  ...section(
    "Facts",
    trace.facts.map(({ asked, answer }) => [
      safe(asked.replaceAll(` -C ${cwd} `, " ")),
      dim(`  → ${answer ?? "no answer"}`),
    ]),
  ),
  ...section(
    "Profiles",
    Object.entries(trace.profiles).map(([name, would]) => [span(name.padEnd(10)), span(would)]),
  ),
]
