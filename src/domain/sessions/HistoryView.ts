/** What `watchdeck history` takes and prints. */
import * as Result from "effect/Result"
import * as Line from "../base/Line.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import * as Address from "./Address.ts"
import { Kind, type Report } from "./History.ts"
import * as HistoryLines from "./HistoryLines.ts"

const UNITS: Readonly<Record<string, number>> = {
  s: Time.SECOND,
  m: Time.MINUTE,
  h: Time.HOUR,
  d: Time.DAY,
  w: 7 * Time.DAY,
}
const PART =
  /(\d{1,9}(?:\.\d{1,9})?) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z]) ?/g

/** The time that `today`, or a span such as `90m` or `1d12h`, reaches back to. */
export const parseSince = (typed: string, now: number): Result.Result<number, string> => {
  const text = typed.trim().toLowerCase()
  if (text === "today") return Result.succeed(Time.midnight(now))
  if (text === "" || text.replace(PART, "") !== "")
    return Result.fail(`--since cannot be "${typed}". Give a span such as 90m, 24h, 7d or 2w, or the word today.`)
  const parts = Array.from(
    text.matchAll(PART),
    ([, amount, unit = ""]) => Number(amount) * (UNITS[unit.charAt(0)] ?? 0),
  )
  return Result.succeed(Math.max(0, Math.round(parts.reduce((time, ms) => time - ms, now))))
}

/** The kinds that the words name, or all for none. `approved` includes what was approved automatically. */
export const parseKinds = (typed: ReadonlyArray<string>): Result.Result<ReadonlyArray<Kind>, string> => {
  const words = typed.flatMap((list) => list.split(",")).map((word) => word.trim().toLowerCase())
  const wrong = words.find((word) => !Kind.literals.some((kind) => kind === word))
  if (wrong !== undefined) return Result.fail(`--kind cannot be "${wrong}". Allowed: ${Kind.literals.join(", ")}.`)
  const isWanted = (kind: Kind): boolean => words.includes(kind) || words.includes(kind.replace("auto-", ""))
  return Result.succeed(words.length === 0 ? Kind.literals : Kind.literals.filter(isWanted))
}

const total = (costs: Report["costs"]): number => costs.reduce((sum, { costUsd }) => sum + costUsd, 0)

const rounded = (usd: number): number => Number(usd.toFixed(6))

/** These fields are public. */
export const json = ({ events, costs }: Report): object => ({
  events: events.map(({ time, session, kind, summary, project }) => ({
    time: Time.toIso(time),
    session: Address.id(session),
    kind,
    summary,
    project,
    machine: Address.machine(session) ?? null,
  })),
  costUsd: rounded(total(costs)),
  projects: HistoryLines.byProject(costs).map(({ project, costUsd }) => ({
    project: project || null,
    costUsd: rounded(costUsd),
  })),
})

const dollars = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`

export const text = ({ events, costs }: Report, since: number): string => {
  const rows = events.map(({ time, session, project, kind, summary }) => {
    const [id, machine] = [Address.id(session).slice(0, 8), Address.machine(session)]
    return [Time.local(time), machine ? Address.of(id, machine) : id, project, kind, summary].map(Text.plain)
  })
  const projects = HistoryLines.byProject(costs)
    .filter(({ project }) => project !== "")
    .map(({ project, costUsd }) => ["", Text.plain(project), dollars(costUsd)])
  return [
    rows.length === 0 ? "No events." : Line.table([["TIME", "SESSION", "PROJECT", "KIND", "SUMMARY"], ...rows]),
    "",
    `Cost since ${Time.local(since)}: ${dollars(total(costs))}`,
    ...(projects.length === 0 ? [] : [Line.table(projects)]),
  ].join("\n")
}
