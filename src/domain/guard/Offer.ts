/** The profiles as a session offers and explains them. */
import type { Offer } from "../../../plugin/contract/Guard.ts"
import * as Profile from "../gate/Profile.ts"
import type { Language } from "../messages/Phrase.ts"
import * as Say from "../messages/Profile.ts"

export type { Offer }

export const buttons = (current: Profile.Profile, canClose: boolean, language: Language): Offer => ({
  title: Say.offer[language],
  hint: Say.offerHint[language],
  choices: Profile.ALL.map((profile) => ({
    profile,
    label: Say.name[language][profile],
    isCurrent: profile === current,
  })),
  close: canClose ? Say.close[language] : undefined,
})

/** `place` is where the current profile is set. */
export const explanation = (current: Profile.Profile, place: string, language: Language): string => {
  const names = Say.name[language]
  const row = (profile: Profile.Profile): string =>
    `${profile === current ? "●" : "○"} ${names[profile]}: ${Say.summary[language][profile]}`
  return [Say.current[language](names[current], place), ...Profile.ALL.map(row), Say.always[language]].join("\n")
}
