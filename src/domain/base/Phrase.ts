/** A text in English and German, and the choice between the two. Each subject keeps its own phrases. */
import type { Variables } from "./System.ts"

export type Language = "en" | "de"

/** A text, or a function to one, in every language. */
export type Phrase<A = string> = Readonly<Record<Language, A>>

/* @__NO_SIDE_EFFECTS__ */
export const phrase = <A>(en: A, de: NoInfer<A>): Phrase<A> => ({ en, de })

export const language = (chosen: Language | "auto", { LC_ALL, LC_MESSAGES, LANG }: Variables): Language => {
  if (chosen !== "auto") return chosen
  return /^de(?![a-z])/i.test(LC_ALL || LC_MESSAGES || LANG || "") ? "de" : "en"
}
