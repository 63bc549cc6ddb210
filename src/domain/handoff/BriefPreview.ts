/** The goal and the next action of a brief, short enough for one message to the user. */
import * as Text from "../base/Text.ts"
import * as BriefFacts from "./BriefFacts.ts"
import * as BriefParts from "./BriefParts.ts"

/** Each is empty if the brief does not say. */
export interface BriefPreview {
  readonly goal: string
  readonly next: string
}

const LONGEST = 100
const ITEM_START = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[ \]\s*)?/

/** The first paragraph or list item, as one plain sentence. Headings and finished items are skipped. */
const firstStatement = (markdown: string): string => {
  const statements = markdown
    .replace(/^(#{1,6}\s.*|> ?)/gm, "")
    .split(/\n\s*\n|\n(?=\s*(?:[-*+]|\d+[.)])\s)/)
    .map((block) => Text.plain(block.replace(ITEM_START, "").replaceAll("**", "")))
  const text = Text.clip(statements.find((it) => it !== "" && !/^\[x\]/i.test(it)) ?? "", LONGEST)
  return /[\p{L}\p{N}`)]$/u.test(text) ? `${text}.` : text
}

/** Where the model's parts are missing, the user's last request and the first open todo are shown instead. */
export const of = (body: string): BriefPreview => ({
  goal: firstStatement(BriefParts.textOf(body, "goal") ?? BriefFacts.lastRequestIn(body) ?? ""),
  next: firstStatement(BriefParts.textOf(body, "next_actions") ?? BriefFacts.todosIn(body) ?? ""),
})
