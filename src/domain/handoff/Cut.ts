import * as Text from "../text/Text.ts"
import * as Parts from "./Parts.ts"

const GAP = "\n\n"
/** Less than this says nothing. */
const SHORTEST = 40

/** Shortens a brief to `limit` characters. The next actions are served first; the other sections share what is left. */
export const to = (limit: number, markdown: string): string => {
  if (markdown.length <= limit) return markdown
  const sections = Parts.sections(markdown).map((section, place) => ({ ...section, place }))
  const kept = sections.map(() => "")
  let room = limit + GAP.length

  // Short sections go first, so that what they do not need goes to the long ones.
  const share = (group: typeof sections): void =>
    group
      .toSorted((a, b) => a.text.length - b.text.length)
      .forEach(({ text, place }, served) => {
        const fair = Math.max(SHORTEST, Math.floor(room / (group.length - served)) - GAP.length)
        const cut = Text.clip(text, fair)
        if (cut.length + GAP.length > room) return
        kept[place] = cut
        room -= cut.length + GAP.length
      })

  share(sections.filter(({ part }) => part === "next_actions"))
  share(sections.filter(({ part }) => part !== "next_actions"))
  return kept.filter((text) => text !== "").join(GAP)
}
