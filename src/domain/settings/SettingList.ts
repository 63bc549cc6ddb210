/** Looks a key up in a list of settings, and checks the sources against that list. */
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as Setting from "./Setting.ts"
import * as SettingMessages from "./SettingMessages.ts"
import * as SettingSources from "./SettingSources.ts"

export type SettingList = ReadonlyArray<Setting.Setting<unknown>>

export const find = (all: SettingList, key: string): Setting.Setting<unknown> | undefined =>
  all.find((setting) => Setting.answersTo(setting, SettingSources.fold(key)))

/** A sentence for each unreadable file and each wrong value. */
export const problems = (
  all: SettingList,
  sources: SettingSources.Sources,
  language: Language,
): ReadonlyArray<string> =>
  [
    ...[sources.user, sources.rows, sources.repository].flatMap((source) =>
      source._tag === "Broken" ? [SettingMessages.unreadable[language](source.place, source.cause)] : [],
    ),
    ...all
      .filter(Setting.isMentioned(sources))
      .flatMap((setting) => Setting.resolve(setting, sources).problems)
      .map(({ place, key, value, allowed }) =>
        SettingMessages.wrongValue[language](place, key, Text.clip(JSON.stringify(value), 80), allowed),
      ),
  ].map(Text.plain)

/** Keys without effect: misspelt ones, those of a newer release, and those that a repository may not set. */
export const ignoredKeys = (
  all: SettingList,
  source: SettingSources.Source,
  isRepository: boolean,
): ReadonlyArray<string> =>
  Object.keys(source._tag === "Read" ? source.values : {}).filter((key) => {
    const setting = find(all, key)
    return setting === undefined ? key !== "$schema" && key !== "version" : isRepository && !Setting.isGate(setting)
  })
