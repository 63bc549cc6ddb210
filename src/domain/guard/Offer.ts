/** The profiles as a session offers and explains them. */
import type { Button, Row } from "../../bridge/protocol.d.ts"
import * as Profile from "../gate/Profile.ts"
import type { Language } from "../messages/Phrase.ts"
import * as Say from "../messages/Profile.ts"

export const CLOSE_KEY = "close"

/** Each profile's name is its button's key. No button has a hotkey, because a digit typed into the prompt would press it. */
export const row = (current: Profile.Profile, canClose: boolean, language: Language): Row => {
  const button = (profile: Profile.Profile): Button => ({
    key: profile,
    label: Say.name[language][profile],
    ...(profile === current ? { variant: "primary", autoFocus: true } : { variant: "secondary" }),
  })
  const close = canClose ? [{ key: CLOSE_KEY, label: Say.close[language] }] : []
  return {
    text: Say.offer[language],
    bold: true,
    buttons: [...Profile.ALL.map(button), ...close],
    hint: Say.offerHint[language],
  }
}

/** `place` is where the current profile is set. */
export const explanation = (current: Profile.Profile, place: string, language: Language): string => {
  const names = Say.name[language]
  const row = (profile: Profile.Profile): string =>
    `${profile === current ? "●" : "○"} ${names[profile]}: ${Say.summary[language][profile]}`
  return [Say.current[language](names[current], place), ...Profile.ALL.map(row), Say.always[language]].join("\n")
}
