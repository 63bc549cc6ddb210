/** The choice of a profile: its buttons, its explanation, and the two places in which it is saved. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type { Button, Row } from "../../bridge/protocol.d.ts"
import type { Language } from "../base/Phrase.ts"
import * as GateSettings from "../gate/GateSettings.ts"
import * as Profile from "../gate/Profile.ts"
import * as Setting from "../settings/Setting.ts"
import type * as SettingSources from "../settings/SettingSources.ts"
import * as ProfileMessages from "./ProfileMessages.ts"

export const CLOSE_KEY = "close"

/** Each profile's name is its button's key. No button has a hotkey, because a digit typed into the prompt would press it. */
export const row = (current: Profile.Profile, canClose: boolean, language: Language): Row => {
  const button = (profile: Profile.Profile): Button => ({
    key: profile,
    label: ProfileMessages.name[language][profile],
    ...(profile === current ? { variant: "primary", autoFocus: true } : { variant: "secondary" }),
  })
  const close = canClose ? [{ key: CLOSE_KEY, label: ProfileMessages.close[language] }] : []
  return {
    text: ProfileMessages.offer[language],
    bold: true,
    buttons: [...Profile.ALL.map(button), ...close],
    hint: ProfileMessages.offerHint[language],
  }
}

/** `place` is where the current profile is set. */
export const explanation = (current: Profile.Profile, place: string, language: Language): string => {
  const names = ProfileMessages.name[language]
  const row = (profile: Profile.Profile): string =>
    `${profile === current ? "●" : "○"} ${names[profile]}: ${ProfileMessages.summary[language][profile]}`
  return [
    ProfileMessages.current[language](names[current], place),
    ...Profile.ALL.map(row),
    ProfileMessages.always[language],
  ].join("\n")
}

/** Holds the `Places` as a session last saw them. It exists once a profile has been chosen in a session. */
export const FILE = "profile-chosen.json"

const profile = Schema.optional(Schema.Literals(Profile.ALL))

/** The row in `/config` overrides config.json. The two are kept equal, or the row would hide a later edit of the file. */
export const Places = Schema.Struct({ row: profile, file: profile })
export type Places = typeof Places.Type

const profileIn = (source: SettingSources.Source): Profile.Profile | undefined =>
  Result.getOrUndefined(Setting.decode(GateSettings.profile, Setting.rawIn(source, GateSettings.profile)))

/** Gives nothing while one of the files cannot be read. */
export const read = ({ rows, user }: SettingSources.Sources): Places | undefined =>
  rows._tag === "Read" && user._tag === "Read" ? { row: profileIn(rows), file: profileIn(user) } : undefined

/** An empty row overrides nothing, so a change of the file does not count while the row is empty. */
export const differ = (before: Places, now: Places): boolean =>
  before.row !== now.row || (now.row !== undefined && before.file !== now.file)

/** The profile to copy from the place that changed to the other. If both changed, the row wins. */
export const toCopy = (before: Places, now: Places): Profile.Profile | undefined => {
  if (now.row === undefined || now.row === now.file) return undefined
  return before.row === now.row ? now.file : now.row
}
