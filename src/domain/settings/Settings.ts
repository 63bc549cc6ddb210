/** Every setting. The JSON Schema and the reference page are generated from this list. */
import type { Language } from "../messages/Phrase.ts"
import * as Say from "../messages/Settings.ts"
import * as Text from "../text/Text.ts"
import * as Deck from "./Deck.ts"
import * as Gate from "./Gate.ts"
import * as General from "./General.ts"
import * as Handoff from "./Handoff.ts"
import * as Hud from "./Hud.ts"
import * as Memory from "./Memory.ts"
import * as Notifications from "./Notifications.ts"
import * as Orchestrator from "./Orchestrator.ts"
import * as Setting from "./Setting.ts"
import * as Sources from "./Sources.ts"

export const sections: Readonly<Record<string, ReadonlyArray<Setting.Setting<unknown>>>> = {
  General: General.all,
  Gates: Gate.all,
  "Status line": Hud.all,
  "Session Orchestrator": Orchestrator.all,
  Deck: Deck.all,
  Notifications: Notifications.all,
  Handoff: Handoff.all,
  Memory: Memory.all,
}

export const all: ReadonlyArray<Setting.Setting<unknown>> = Object.values(sections).flat()

export const find = (key: string): Setting.Setting<unknown> | undefined =>
  all.find((setting) => Setting.answersTo(setting, Sources.fold(key)))

/** A sentence for each unreadable file and each wrong value. */
export const problems = (sources: Sources.Sources, language: Language): ReadonlyArray<string> =>
  [
    ...[sources.user, sources.rows, sources.repository].flatMap((source) =>
      source._tag === "Broken" ? [Say.unreadable[language](source.place, source.cause)] : [],
    ),
    ...all
      .filter(Setting.isMentioned(sources))
      .flatMap((setting) => Setting.resolve(setting, sources).problems)
      .map(({ place, key, value, allowed }) =>
        Say.wrongValue[language](place, key, Text.clip(JSON.stringify(value), 80), allowed),
      ),
  ].map(Text.plain)

/** Keys that have no effect where they stand: a typing mistake, a newer release's, or not a repository's to set. */
export const ignoredKeys = (source: Sources.Source, isRepository: boolean): ReadonlyArray<string> =>
  Object.keys(source._tag === "Read" ? source.values : {}).filter((key) => {
    const setting = find(key)
    return setting === undefined ? key !== "$schema" && key !== "version" : isRepository && !Setting.isGate(setting)
  })
