/** What a segment draws with: its theme's colours and signs, and the user's language. */
import * as Line from "../base/Line.ts"
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as Time from "../base/Time.ts"
import type { Notice } from "../sessions/Notice.ts"
import * as Icons from "./Icons.ts"
import * as Theme from "./Theme.ts"

export interface Look {
  readonly theme: Theme.Theme
  readonly language: Language
}

/** Longer than any terminal's row. Cutting first keeps a huge name cheap to measure. */
const LONGEST = 1000

/** Text from outside: one line, no control characters, at most `room` cells. */
export const sanitised = ({ icons }: Theme.Theme, text: string, room: number): string =>
  Line.text(Line.truncate([Line.span(Text.clip(Text.plain(text), LONGEST))], room, Icons.sign(icons, "ellipsis")))

/** Puts a remark in brackets after the countdown, so that shortening the text keeps the time. */
export const noticeText = ({ text, until, countsDown }: Notice, now: number, hasAside = true): string => {
  if (!countsDown || until === undefined) return text
  const [label, ...aside] = text.split(" (")
  return [`${label} ${Time.left(until, now)}`, ...(hasAside ? aside : [])].join(" (")
}

/** Joins the parts that are not empty with spaces. */
export const spaced = (...parts: ReadonlyArray<Line.Span | Line.Line | false | undefined>): Line.Line =>
  parts
    .map((part) => (part ? [part].flat() : []))
    .filter((line) => Line.text(line) !== "")
    .flatMap((line, index) => (index === 0 ? line : [Line.span(" "), ...line]))
