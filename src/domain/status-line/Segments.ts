/** The text of each segment, in its full and shorter sizes. */
import * as Line from "../base/Line.ts"
import * as Time from "../base/Time.ts"
import * as ProfileMessages from "../guard/ProfileMessages.ts"
import * as OrchestratorLink from "../orchestrator/OrchestratorLink.ts"
import * as Format from "./Format.ts"
import * as Icons from "./Icons.ts"
import { sanitised, type Look, noticeText, spaced } from "./SegmentStyle.ts"
import type { StatusFacts, RateLimit } from "./StatusFacts.ts"
import * as StatusMessages from "./StatusMessages.ts"
import * as Theme from "./Theme.ts"

export type Size = "full" | "short" | "least"

/** The sizes below `full` that a segment comes in, the larger first. */
export const smaller = (segment: Theme.Segment): ReadonlyArray<Size> =>
  segment === "orchestrator" ? ["short", "least"] : ["short"]

/**
 * Each cell has the colour of its place, so the bar reaches the gradient's end only when it is full.
 * One is always filled, because an empty bar looks like a stray horizontal line.
 */
const bar = (theme: Theme.Theme, percent: number, width: number): Line.Line => {
  const { filled, empty } =
    theme.icons === "ascii" && /[^ -~]/.test(theme.bar.filled + theme.bar.empty)
      ? { filled: "#", empty: "-" }
      : theme.bar
  const count = Math.max(1, Math.round((percent / 100) * width))
  return [
    ...Array.from({ length: count }, (_, cell) => Line.span(filled, Theme.shade(theme, cell / (width - 1)))),
    Line.span(empty.repeat(width - count), Theme.style(theme, "frame")),
  ]
}

const shortenPath = (path: string, ellipsis: string): string => {
  const parts = path.split("/")
  return parts.length > 3 && path.length > 28 ? [ellipsis, ...parts.slice(-2)].join("/") : path
}

const LIMIT_NAMES: Readonly<Record<string, string>> = { five_hour: "5h", seven_day: "7d", spend_limit: "$" }
const MANY_TURNS = 99
const HALF_A_CENT = 0.005

const alarm = (isSevere: boolean): Theme.Role => (isSevere ? "bad" : "warn")

const roughly = (turns: number): string => {
  if (turns > MANY_TURNS) return `${MANY_TURNS}+`
  return turns === 0 ? "0" : `~${turns}`
}

/** A segment without data gives `false` or `undefined`. */
const body = (segment: Theme.Segment, facts: StatusFacts, look: Look, size: Size): Line.Line | false | undefined => {
  const { theme, language } = look
  const isFull = size === "full"
  const words = StatusMessages.words[language]
  const as = (role: Theme.Role | Theme.Segment, text: string): Line.Span => Line.span(text, Theme.style(theme, role))
  const own = (text: string): Line.Span => as(segment, text)
  const bold = (span: Line.Span): Line.Span => ({ ...span, bold: true })
  const name = (text: string): Line.Span => own(sanitised(theme, text, isFull ? 48 : 20))
  const aside = (text: string): Line.Span | false => isFull && as("muted", text)
  const sign = (of: Parameters<typeof Icons.sign>[1]): string => Icons.sign(theme.icons, of)
  const tally = (role: Theme.Role, mark: string, count: number): Line.Span | false =>
    count > 0 && as(role, `${mark}${count}`)
  const limit = ({ kind, percent, resetsAt }: RateLimit): Line.Line | false =>
    (resetsAt ?? Infinity) > facts.now &&
    spaced(
      as("muted", sanitised(theme, LIMIT_NAMES[kind] ?? kind, 16)),
      as(percent < 75 ? segment : alarm(percent >= 90), `${Math.round(percent)}%`),
      resetsAt !== undefined && aside(`${sign("reset")} ${Time.span(resetsAt - facts.now)}`),
    )

  const { machine, folder, repository, context, changes, peers, todos } = facts
  switch (segment) {
    case "machine":
      return machine && spaced(bold(name(machine.host)), aside(sanitised(theme, machine.system, 32)))
    case "folder":
      return [bold(name(isFull ? shortenPath(folder, sign("ellipsis")) : folder.split("/").at(-1) || folder))]
    case "git":
      return (
        repository &&
        spaced(
          name(repository.head),
          repository.isWorktree && as("muted", isFull ? words.worktree : "wt"),
          tally("warn", sign("dirty"), repository.changed),
          tally("good", sign("ahead"), repository.ahead),
          tally("bad", sign("behind"), repository.behind),
          repository.operation && bold(as("bad", repository.operation.toUpperCase())),
        )
      )
    case "model":
      return facts.model !== undefined && [name(facts.model)]
    case "context": {
      if (context === undefined) return undefined
      const { tokens, window, percent, level, isDoubtful } = context.use
      const mark = level === "hard" ? "!" : ""
      return spaced(
        bar(theme, percent, isFull ? theme.bar.width : Math.min(theme.bar.width, 8)),
        bold(as(level === "calm" ? segment : alarm(level === "hard"), `${percent}%${isDoubtful ? "?" : mark}`)),
        aside(Format.share(tokens, window)),
      )
    }
    case "burn": {
      const { burn, turnsLeft } = context ?? {}
      const left = turnsLeft !== undefined && words.turnsLeft(roughly(turnsLeft))
      return burn !== undefined && spaced(own(`${Format.tokens(burn)}${words.perTurn}`), left !== false && aside(left))
    }
    case "cost":
      return facts.costUsd !== undefined && facts.costUsd >= HALF_A_CENT && [own(Format.dollars(facts.costUsd))]
    case "duration":
      return facts.durationMs !== undefined && [own(Time.span(facts.durationMs))]
    case "changes":
      return changes && spaced(tally("good", "+", changes.added), tally("bad", "-", changes.removed))
    case "cache":
      return facts.isCacheWarm !== undefined && [facts.isCacheWarm ? own(words.warm) : as("muted", words.cold)]
    case "limits":
      return spaced(...(facts.limits ?? []).map(limit))
    case "activity":
      return spaced(
        facts.tool !== undefined && name(facts.tool.replace(/^mcp__.*__/, "")),
        facts.subagents > 0 && own(`${facts.tool === undefined ? "" : "+ "}${words.agents(facts.subagents)}`),
      )
    case "todos":
      return todos.length > 0 && [own(`${todos.filter(Boolean).length}/${todos.length}`)]
    case "profile":
      return [own(ProfileMessages.name[language][facts.profile])]
    case "handoff":
      return spaced(
        ...[...facts.notices.values()]
          .filter(({ slot }) => slot === segment)
          .map((notice) => own(sanitised(theme, noticeText(notice, facts.now, isFull), isFull ? 72 : 28))),
      )
    case "orchestrator": {
      // Never shortened, because its last words say whether the figures are reliable.
      const text = facts.notices.get(OrchestratorLink.SEGMENT_KEY[size])?.text
      return text !== undefined && [own(sanitised(theme, text.replaceAll("·", sign("dot")), Infinity))]
    }
    case "peers":
      return (
        peers.count > 0 &&
        spaced(
          own(words.peers(peers.count)),
          peers.waiting.length > 0 && bold(as("warn", words.waiting(peers.waiting.length))),
        )
      )
  }
}

/** Empty if there is nothing to say. */
export const draw = (segment: Theme.Segment, facts: StatusFacts, look: Look, size: Size): Line.Line => {
  const content = spaced(body(segment, facts, look, size))
  if (content.length === 0) return content
  const { icons } = look.theme
  const icon = segment === "machine" ? Icons.logo(icons, facts.machine?.id ?? "") : Icons.sign(icons, segment)
  return spaced(Line.span(icon, Theme.style(look.theme, segment)), content)
}

/** No theme can restyle this or leave it out. */
export const yolo = ({ notices, now }: StatusFacts, { theme }: Look): Line.Line =>
  [...notices.values()]
    .filter(({ slot }) => slot === "yolo")
    .map((notice) =>
      Line.span(` ${Icons.sign(theme.icons, "warning")} ${sanitised(theme, noticeText(notice, now), 40)} `, {
        color: "#ffffff",
        background: "#d70000",
        bold: true,
      }),
    )
