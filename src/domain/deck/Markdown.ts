/** Turns a reply's Markdown into styled lines that are safe to draw. The view wraps them. */
import * as Result from "effect/Result"
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked"
import * as Line from "../base/Line.ts"
import * as Text from "../base/Text.ts"

/** One line before it is wrapped. */
export interface Paragraph {
  /** Before its first row, such as a bullet. */
  readonly lead: Line.Line
  /** Before each further row, and as wide. */
  readonly indent: Line.Line
  readonly line: Line.Line
}

type Paragraphs = ReadonlyArray<Paragraph>

/** The lexer takes quadratic time on some texts, so a longer one is shown as it is. */
const MAX_LENGTH = 16_000
/** Deeper nesting is shown as it is, since its indentation would leave no room for the text. */
const MAX_DEPTH = 8

const CODE: Line.Style = { color: "cyan" }
const FAINT: Line.Style = { color: "gray" }
const BLANK: Paragraph = { lead: [], indent: [], line: [] }

/** The type allows any token that an extension could make, but none is used. */
const isKnown = (token: Token): token is MarkedToken => "raw" in token

const span = (text: string, style: Line.Style): Line.Line => [Line.span(Text.visible(text), style)]

const inline = (tokens: ReadonlyArray<Token>, style: Line.Style = {}): Line.Line =>
  tokens.filter(isKnown).flatMap((token): Line.Line => {
    switch (token.type) {
      case "strong":
        return inline(token.tokens, { ...style, bold: true })
      case "em":
        return inline(token.tokens, { ...style, italic: true })
      case "codespan":
        return span(token.text, { ...style, ...CODE })
      case "escape":
        return span(token.text, style)
      case "br":
        return span("\n", style)
      // The address is shown too, because a link's text can claim any address.
      case "link":
        return token.raw.startsWith("[")
          ? [...inline(token.tokens, { ...style, color: "blue" }), ...span(` (${token.href})`, FAINT)]
          : span(token.text, { ...style, color: "blue" })
      default:
        return span(token.raw, style)
    }
  })

/** A line break inside a paragraph is kept, as Claude Code keeps it. */
const paragraphs = (line: Line.Line): Paragraphs => Line.split(line).map((each) => ({ ...BLANK, line: each }))

const indented = (inner: Paragraphs, first: Line.Span, more: Line.Span = first): Paragraphs =>
  inner.map(({ lead, indent, line }, index) => ({
    lead: [index === 0 ? first : more, ...lead],
    indent: [more, ...indent],
    line,
  }))

const list = ({ items, ordered, start }: Tokens.List, depth: number): Paragraphs =>
  items.flatMap(({ tokens, task, checked }, index) => {
    const bullet = ordered ? `${(start === "" ? 1 : start) + index}. ` : "• "
    const lead = task ? `[${checked ? "x" : " "}] ` : bullet
    const inner = blocks(tokens, depth + 1).flat()
    return indented(inner.length > 0 ? inner : [BLANK], Line.span(lead, FAINT), Line.span(" ".repeat(lead.length)))
  })

const table = ({ header, rows }: Tokens.Table): Paragraphs => {
  const cells = [header, ...rows].map((row, index) => row.map(({ tokens }) => inline(tokens, { bold: index === 0 })))
  const widths = cells.map((row) => row.map(Line.text)).reduce(Line.widen, [])
  const padded = (cell: Line.Line, column: number): Line.Line =>
    column === widths.length - 1 ? cell : Line.fit(cell, (widths[column] ?? 0) + 2)
  return cells.flatMap((row) => paragraphs(row.flatMap(padded)))
}

const block = (token: MarkedToken, depth: number): Paragraphs => {
  if (depth > MAX_DEPTH) return verbatim(token.raw)
  switch (token.type) {
    case "space":
    case "checkbox":
      return []
    case "heading":
      return paragraphs(inline(token.tokens, { bold: true, color: "magenta" }))
    case "paragraph":
    case "text":
      return paragraphs(token.tokens ? inline(token.tokens) : span(token.raw, {}))
    case "code":
      return indented(paragraphs(span(token.text, CODE)), Line.span("│ ", FAINT))
    case "blockquote":
      return indented(spaced(blocks(token.tokens, depth + 1)), Line.span("> ", FAINT))
    case "list":
      return list(token, depth)
    case "table":
      return table(token)
    case "hr":
      return paragraphs(span("───", FAINT))
    default:
      return verbatim(token.raw)
  }
}

const blocks = (tokens: ReadonlyArray<Token>, depth: number): ReadonlyArray<Paragraphs> =>
  tokens
    .filter(isKnown)
    .map((token) => block(token, depth))
    .filter((some) => some.length > 0)

const spaced = (all: ReadonlyArray<Paragraphs>): Paragraphs => all.flatMap((some) => [BLANK, ...some]).slice(1)

const verbatim = (text: string): Paragraphs => paragraphs(span(text.trimEnd(), {}))

export const parse = (text: string): Paragraphs => {
  const unix = text.replaceAll("\r\n", "\n")
  if (unix.length > MAX_LENGTH) return verbatim(unix)
  // Very deep nesting overflows the lexer's stack.
  return Result.getOrElse(
    Result.try(() => spaced(blocks(Lexer.lex(unix), 0))),
    () => verbatim(unix),
  )
}
