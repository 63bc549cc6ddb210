/** The warnings: above the prompt in the mod, and one more row under the status line elsewhere. */
import * as Line from "../base/Line.ts"
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import type { ContextUse } from "../sessions/Beacon.ts"
import * as Notice from "../sessions/Notice.ts"
import * as Format from "./Format.ts"
import * as HandoffKey from "./HandoffKey.ts"
import * as Icons from "./Icons.ts"
import { sanitised, type Look, noticeText } from "./SegmentStyle.ts"
import type { StatusFacts, Problem } from "./StatusFacts.ts"
import * as StatusMessages from "./StatusMessages.ts"
import * as Theme from "./Theme.ts"

const LONGEST = 400
const MOST_NAMES = 8
const LONGEST_NAME = 32
/** ` (+2)`. */
const COUNT_CELLS = 5

/** Several wordings of one warning, the longest first. */
type Wordings = ReadonlyArray<string>

const aboutContext = ({ context, notices }: StatusFacts, language: Language): string | undefined => {
  if (context === undefined || context.use.level === "calm") return undefined
  const { level, percent } = context.use
  if (level === "hard" && notices.has(Notice.BYPASS)) return undefined
  if (notices.has(HandoffKey.UNDER_WAY)) return StatusMessages.handoffUnderWay[language](percent)
  return notices.has(HandoffKey.SAVED)
    ? StatusMessages.briefSaved[language](percent)
    : contextWarning(context.use, language)
}

const aboutPeers = (waiting: ReadonlyArray<string>, { theme, language }: Look): Wordings => {
  const names = waiting.slice(0, MOST_NAMES).map((name) => sanitised(theme, name, LONGEST_NAME))
  const lists = names
    .map((_, last) => StatusMessages.peersWait[language](names.slice(0, last + 1), waiting.length))
    .toReversed()
  return [...lists.map((list) => `${list} (watchdeck jump)`), ...lists]
}

const FOLDER_OF_FILE = /^(?:[~/]|\w:)(?:(?!\.json).)*\//i

const aboutProblem = ({ text, command }: Problem, language: Language): Wordings => {
  const short = text.replace(FOLDER_OF_FILE, "")
  const gist = short.slice(0, short.lastIndexOf(". ") + 1) || short
  return [text, short, `${gist} ${StatusMessages.see[language](command)}`, gist]
}

/**
 * One span for each thing that needs attention, the most pressing first. Peers and problems are shortened to
 * `columns`, because a command shows them in full. Other warnings appear nowhere else, so they may wrap.
 */
export const render = (facts: StatusFacts, look: Look, columns: number): ReadonlyArray<Line.Span> => {
  const { theme, language } = look
  const sign = `${Icons.sign(theme.icons, "warning")} `
  const warning = (text: string | undefined, role: Theme.Role = "warn", room = LONGEST): ReadonlyArray<Line.Span> =>
    text === undefined ? [] : [Line.span(sign + sanitised(theme, text, room), Theme.style(theme, role))]
  const room = Math.min(LONGEST, columns - Line.cells(sign))
  const inOneRow = (wordings: Wordings): ReadonlyArray<Line.Span> =>
    warning(wordings.find((text) => Line.cells(Text.plain(text)) <= room) ?? wordings.at(-1), "warn", room)
  return [
    ...warning(aboutContext(facts, language), facts.context?.use.level === "hard" ? "bad" : "warn"),
    ...inOneRow(aboutPeers(facts.peers.waiting, look)),
    ...[...facts.notices.values()]
      .filter(({ slot }) => slot === "warning")
      .flatMap((notice) => warning(noticeText(notice, facts.now))),
    ...facts.problems.flatMap((problem) => inOneRow(aboutProblem(problem, language))),
  ]
}

/** As many warnings as fit in one row, and a count of the rest. */
export const asRow = (facts: StatusFacts, look: Look, columns: number): ReadonlyArray<Line.Line> => {
  const { theme } = look
  const alone = render(facts, look, columns)
  if (alone.length === 0) return []
  const warnings = alone.length === 1 ? alone : render(facts, look, columns - COUNT_CELLS)
  const shown = (count: number): Line.Line =>
    warnings.slice(0, count).flatMap((span, index) => (index === 0 ? [span] : [Line.span("  "), span]))
  const rest = (count: number): Line.Line =>
    count < warnings.length ? [Line.span(` (+${warnings.length - count})`, Theme.style(theme, "muted"))] : []
  const count =
    warnings.findLastIndex((_, last) => Line.width([...shown(last + 1), ...rest(last + 1)]) <= columns) + 1 || 1
  const head = Line.truncate(shown(count), columns - Line.width(rest(count)), Icons.sign(theme.icons, "ellipsis"))
  return head.length === 0 ? [] : [[...head, ...rest(count)]]
}

/** What the band and the toast both say when the context is past a threshold. */
export const contextWarning = (use: ContextUse, language: Language): string | undefined => {
  const { tokens, window, percent, level, isDoubtful } = use
  if (level === "calm") return undefined
  return isDoubtful
    ? StatusMessages.doubtful[language](Format.tokens(tokens), Format.tokens(window))
    : StatusMessages.filling[level][language](percent)
}
