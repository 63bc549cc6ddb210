/** Where an installation acts, and how `install` says so. */
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import type { Place } from "./InstallScope.ts"

/** Whether watchdeck guards a session that starts in some folder. */
export type Activity =
  | { readonly _tag: "Acts" }
  | { readonly _tag: "Blocked"; readonly reasons: ReadonlyArray<string> }
  /** The settings files show no obstacle, and Claude Code was not asked or gave no answer. */
  | { readonly _tag: "Unknown" }

export interface Reach {
  readonly place: Place
  readonly inScope: Activity
  /** In the folder that the command ran in, whose own settings can differ from those of the scope. */
  readonly here: Activity
}

export const reasons = (activity: Activity): ReadonlyArray<string> =>
  activity._tag === "Blocked" ? activity.reasons : []

export const toJson = ({ _tag }: Activity): boolean | null => (_tag === "Unknown" ? null : _tag === "Acts")

const sessions = ({ scope, folder }: Place, home: string): string => {
  const project = Text.plain(Path.abbreviate(folder, home))
  return {
    user: "every Claude Code session that you start from now on",
    local: `the Claude Code sessions that you start in ${project} from now on`,
    project: `the Claude Code sessions that you start in ${project} itself from now on, but not in its subfolders`,
  }[scope]
}

export const describe = ({ place, inScope, here }: Reach, isChanged: boolean, home: string): string => {
  if (inScope._tag === "Blocked")
    return here._tag === "Acts"
      ? `watchdeck is installed and acts in this folder, but does not act yet in the whole ${place.scope} scope.`
      : "watchdeck is installed, but does not act yet."
  const state = isChanged ? "watchdeck is installed." : "watchdeck is already installed and up to date."
  if (here._tag === "Blocked")
    return `${state} It does not act in this folder. Apart from that, it is enabled for ${sessions(place, home)}.`
  return `${state} It ${inScope._tag === "Acts" ? "acts in" : "is enabled for"} ${sessions(place, home)}.`
}
