/** A place where watchdeck is installed: a scope of Claude Code's settings, and its files. */
import * as Schema from "effect/Schema"
import type { Folders } from "../base/System.ts"

export const SCOPES = ["user", "project", "local"] as const
export type Scope = (typeof SCOPES)[number]

export const Place = Schema.Struct({
  scope: Schema.Literals(SCOPES),
  /** Claude Code's folder. One user may keep several. */
  claude: Schema.String,
  /** Where Claude Code's plugin commands run. */
  folder: Schema.String,
  /** The settings file that enables the plugin. */
  settings: Schema.String,
  /** The settings file for entries that name a path on this machine, which must stay out of a shared file. */
  personalSettings: Schema.String,
})
export type Place = typeof Place.Type

/** Commands run in `/`, because in the home folder Claude Code would also read the user's settings as a project's. */
export const user = ({ claude }: Folders): Place => {
  const settings = `${claude}/settings.json`
  return { scope: "user", claude, folder: "/", settings, personalSettings: settings }
}

/** Claude Code keeps one settings.local.json for all worktrees of a repository, in its main checkout. */
export const inProject = (scope: "project" | "local", claude: string, root: string, mainCheckout: string): Place => {
  const personalSettings = `${mainCheckout}/.claude/settings.local.json`
  const settings = scope === "local" ? personalSettings : `${root}/.claude/settings.json`
  return { scope, claude, folder: root, settings, personalSettings }
}

export const personalScope = ({ scope }: Place): Scope => (scope === "user" ? scope : "local")

export const files = ({ settings, personalSettings }: Place): ReadonlyArray<string> => [
  ...new Set([settings, personalSettings]),
]

export const isSame = (one: Place, other: Place): boolean =>
  one.scope === other.scope && one.claude === other.claude && one.folder === other.folder
