/** Finds the five parts of a brief in its Markdown. */

import * as Text from "../base/Text.ts"
export const ALL = ["goal", "state", "decisions", "next_actions", "blockers"] as const
export type Part = (typeof ALL)[number]

export const TITLES: Readonly<Record<Part, string>> = {
  goal: "Goal",
  state: "State",
  decisions: "Decisions",
  next_actions: "Next actions",
  blockers: "Blockers",
}

const NAMES: Readonly<Record<Part, RegExp>> = {
  goal: /^(goals?|ziele?)\b/i,
  state: /^(current )?(state|status|stand)\b/i,
  decisions: /^(key )?(decisions?|entscheidungen)\b/i,
  next_actions: /^(next([ _-](actions?|steps?)\b|$)|nächste schritte)/i,
  blockers: /^blockers?\b/i,
}

export interface Section {
  readonly part: Part | undefined
  /** Includes the heading. */
  readonly text: string
}

interface Heading {
  readonly depth: number
  readonly part: Part | undefined
}

const LABEL_DEPTH = 7

/** Recognises `## Goal`, and for the five parts also the labels `**Goal**` and `Goal:`. */
const heading = (line: string): Heading | undefined => {
  const [, hashes, title = line] = /^(#{1,6})\s+(.*)/.exec(line) ?? []
  const words = title.replace(/^[^\p{L}]+/u, "").replace(/[\s*:]{1,9}$/, "")
  const part = ALL.find((name) => NAMES[name].test(words))
  if (hashes !== undefined) return { depth: hashes.length, part }
  const isLabel = /^(\d\. )?(\*\*[^*]{1,30}\*\*|[\p{L} _]{1,20}:)/u.test(line)
  return isLabel && part !== undefined ? { depth: LABEL_DEPTH, part } : undefined
}

/** A part keeps its subheadings, and nothing in a code fence is a heading. */
export const sections = (markdown: string): ReadonlyArray<Section> => {
  const found: Array<Heading & { readonly lines: Array<string> }> = [{ depth: 0, part: undefined, lines: [] }]
  let isFenced = false
  for (const line of markdown.split("\n")) {
    if (/^\s{0,3}(```|~~~)/.test(line)) isFenced = !isFenced
    const next = isFenced ? undefined : heading(line)
    const open = found.at(-1)
    if (next !== undefined && (open?.part === undefined || next.depth <= open.depth))
      found.push({ ...next, lines: [line] })
    else open?.lines.push(line)
  }
  return found.map(({ part, lines }) => ({ part, text: lines.join("\n").trim() })).filter(({ text }) => text !== "")
}

/** A part's text, without its heading or label. */
export const textOf = (markdown: string, wanted: Part): string | undefined =>
  sections(markdown)
    .find(({ part }) => part === wanted)
    ?.text.replace(/^[^\n:]*:?\**\s*/, "")

const isWhole = (draft: string): boolean => {
  const filled = sections(draft).filter(({ text }) => /[\n:][\s*]*[^\s*]/.test(text))
  return ALL.every((name) => filled.some(({ part }) => part === name))
}

export interface Draft {
  readonly text: string
  readonly isWhole: boolean
}

/** The last of the model's drafts that has all five parts. If the reply was cut off, an earlier draft is used. */
export const bestDraft = (reply: string): Draft => {
  const tagged = [...reply.matchAll(/<draft[^>]*>([^]*?)<\/draft>/g)].map(([, text = ""]) => text)
  const drafts = (tagged.length > 0 ? tagged : [reply]).map((text) =>
    text.trim().replace(/^```\w*\n([^]*)\n```$/, "$1"),
  )
  const whole = drafts.findLast(isWhole)
  return { text: whole ?? drafts.at(-1) ?? "", isWhole: whole !== undefined }
}

const GAP = "\n\n"
/** A section is not cut to fewer characters, because it would be useless. */
const SHORTEST = 40

/** Shortens a brief to `limit` characters. The next actions get room first, and the other sections share the rest. */
export const shorten = (limit: number, markdown: string): string => {
  if (markdown.length <= limit) return markdown
  const numbered = sections(markdown).map((section, place) => ({ ...section, place }))
  const kept = numbered.map(() => "")
  let room = limit + GAP.length

  // Short sections go first, so that what they do not need goes to the long ones.
  const share = (group: typeof numbered): void =>
    group
      .toSorted((a, b) => a.text.length - b.text.length)
      .forEach(({ text, place }, served) => {
        const fair = Math.max(SHORTEST, Math.floor(room / (group.length - served)) - GAP.length)
        const cut = Text.clip(text, fair)
        if (cut.length + GAP.length > room) return
        kept[place] = cut
        room -= cut.length + GAP.length
      })

  share(numbered.filter(({ part }) => part === "next_actions"))
  share(numbered.filter(({ part }) => part !== "next_actions"))
  return kept.filter((text) => text !== "").join(GAP)
}
