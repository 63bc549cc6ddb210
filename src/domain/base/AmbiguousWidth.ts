/** Characters that East Asian terminals may draw two cells wide, and all others one: box drawing, arrows, Greek. */
import { eastAsianWidthType } from "get-east-asian-width"
import type { Variables } from "./System.ts"

/** A terminal cannot be asked, so this goes by the locale unless the user says otherwise. */
export const isWide = ({ WATCHDECK_AMBIGUOUS_WIDTH: chosen, LC_ALL, LC_CTYPE, LANG }: Variables): boolean => {
  if (chosen === "1" || chosen === "2") return chosen === "2"
  const locale = LC_ALL || LC_CTYPE || LANG || ""
  return /@cjk_?wide/i.test(locale) || (/^(ja|ko|zh)(?![a-z])/i.test(locale) && !/@cjk_?narrow/i.test(locale))
}

/** Combining marks take no cell, and a character with the emoji selector is already measured as two. */
export const count = (text: string): number =>
  (text.match(/[^\0-\x7f\p{M}](?!\ufe0f)/gu) ?? []).filter(
    (character) => eastAsianWidthType(character.codePointAt(0) ?? 0) === "ambiguous",
  ).length

/** The signs that frames, bars and charts are built from, and at the same index a similar one that is always narrow. */
const SIGNS = "─━│╭╮╰╯┌┐└┘├┤▁▂▃▄▅▆▇█■·…×"
const NARROW = "╌╍╎++++++++++⣀⣀⣤⣤⣶⣶⣿⣿▪∙⋯✕"

/** With these signs, frames line up however the terminal draws the ambiguous ones. The length stays the same. */
export const withNarrowSigns = (text: string): string =>
  text.replace(/[\xb7-\u25a0]/g, (character) => NARROW[SIGNS.indexOf(character)] ?? character)
