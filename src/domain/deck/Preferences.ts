/** The settings that the deck's panel offers. */
import * as GateSettings from "../gate/GateSettings.ts"
import * as Profile from "../gate/Profile.ts"
import * as NotifySettings from "../notify/NotifySettings.ts"
import * as GeneralSettings from "../settings/GeneralSettings.ts"
import * as Setting from "../settings/Setting.ts"
import type { Sources } from "../settings/SettingSources.ts"
import type { Action } from "./Step.ts"

export interface Preference {
  readonly label: string
  readonly setting: Setting.Setting<unknown>
  readonly values: ReadonlyArray<unknown>
}

const offer = <A>(label: string, setting: Setting.Setting<A>, values: Array<NoInfer<A>>) => ({ label, setting, values })

const FLAG = [true, false]

export const sound: Preference = offer("Sound", NotifySettings.sound, FLAG)

export const all: ReadonlyArray<Preference> = [
  offer("Bell", NotifySettings.bell, FLAG),
  sound,
  offer("Desktop notification", NotifySettings.desktop, ["auto", "system", "terminal", "off"]),
  offer("When a session waits", NotifySettings.waiting, FLAG),
  offer("When a turn fails", NotifySettings.failed, FLAG),
  offer("When a long turn ends", NotifySettings.finished, FLAG),
  offer("Seconds in a long turn", NotifySettings.longTurnSeconds, [15, 30, 60, 120, 300, 600]),
  offer("Gate profile", GateSettings.profile, [...Profile.ALL]),
  offer("Language in sessions", GeneralSettings.language, ["auto", "en", "de"]),
]

export const spell = (value: unknown): string => (value === true ? "on" : String(value === false ? "off" : value))

/** Sets the next or the previous of the offered values. */
export const change = ({ setting, values }: Preference, sources: Sources, step: 1 | -1): Action => ({
  _tag: "Configure",
  setting,
  value: values.at((values.indexOf(Setting.resolve(setting, sources).value) + step) % values.length),
})
