/** The warnings: above the prompt in the mod, and one more row under the status line elsewhere. */
import * as Say from "../messages/Hud.ts"
import * as Line from "../screen/Line.ts"
import * as Notice from "../session/Notice.ts"
import type { Facts } from "./Facts.ts"
import * as Icons from "./Icons.ts"
import { foreign, type Look, noticeText } from "./Pen.ts"
import * as Theme from "./Theme.ts"
import * as Warning from "./Warning.ts"

const LONGEST = 400

const aboutContext = ({ context, notices }: Facts, { language }: Look): string | undefined =>
  context === undefined || (context.use.level === "hard" && notices.has(Notice.BYPASS))
    ? undefined
    : Warning.about(context.use, language)

/** One span for each thing that needs attention, the most pressing first. */
export const render = (facts: Facts, look: Look): ReadonlyArray<Line.Span> => {
  const { theme, language } = look
  const { waiting } = facts.peers
  const warning = (role: Theme.Role, text: string | undefined): ReadonlyArray<Line.Span> =>
    text === undefined
      ? []
      : [Line.span(`${Icons.sign(theme.icons, "warning")} ${foreign(theme, text, LONGEST)}`, Theme.style(theme, role))]
  return [
    ...warning(facts.context?.use.level === "hard" ? "bad" : "warn", aboutContext(facts, look)),
    ...warning("warn", waiting.length === 0 ? undefined : Say.peersWait[language](waiting.join(", "), waiting.length)),
    ...[...facts.notices.values()]
      .filter(({ slot }) => slot === "warning")
      .flatMap((notice) => warning("warn", noticeText(notice, facts.now))),
    ...facts.problems.flatMap((problem) => warning("warn", problem)),
  ]
}

/** As many warnings as fit in one row, and a count of the rest. */
export const asRow = (
  warnings: ReadonlyArray<Line.Span>,
  { theme }: Look,
  columns: number,
): ReadonlyArray<Line.Line> => {
  const shown = (count: number): Line.Line =>
    warnings.slice(0, count).flatMap((span, index) => (index === 0 ? [span] : [Line.span("  "), span]))
  const rest = (count: number): Line.Line =>
    count < warnings.length ? [Line.span(` (+${warnings.length - count})`, Theme.style(theme, "muted"))] : []
  const count =
    warnings.findLastIndex((_, last) => Line.width([...shown(last + 1), ...rest(last + 1)]) <= columns) + 1 || 1
  const head = Line.truncate(shown(count), columns - Line.width(rest(count)), Icons.sign(theme.icons, "ellipsis"))
  return head.length === 0 ? [] : [[...head, ...rest(count)]]
}
