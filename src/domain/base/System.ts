/** Where watchdeck and Claude Code keep their files. */
import * as Path from "./Path.ts"

export interface Folders {
  readonly home: string
  readonly config: string
  readonly state: string
  /** Holds the installed copy of the plugin. */
  readonly data: string
  readonly claude: string
  /** Decides which spellings of a path name the same file. */
  readonly platform: Platform
}

/** A home folder with a Windows root means Windows, whatever `system` says. Git Bash writes it as `/c/Users/…`. */
export const folders = (variables: Variables, system: Platform = "linux"): Folders => {
  const { HOME, USERPROFILE = "" } = variables
  const written = HOME || USERPROFILE || "/"
  const isWindows = Path.isWindows(Path.isWindows(USERPROFILE) ? Path.native(written, "windows") : written)
  const platform = isWindows ? "windows" : system
  const home = Path.native(written, platform)
  // The XDG specification says to ignore relative paths.
  const or = (path: string | undefined, fallback: string): string =>
    path !== undefined && Path.isAbsolute(path) ? Path.native(path, platform) : Path.join(home, fallback)
  return {
    home,
    config: `${or(variables.XDG_CONFIG_HOME, ".config")}/watchdeck`,
    state: `${or(variables.XDG_STATE_HOME, ".local/state")}/watchdeck`,
    data: `${or(variables.XDG_DATA_HOME, ".local/share")}/watchdeck`,
    claude: or(variables.CLAUDE_CONFIG_DIR, ".claude"),
    platform,
  }
}

/** The environment variables. */
export type Variables = Readonly<Record<string, string | undefined>>

/** Whether the mod has told command hooks that it is loaded, as under managed settings. A nested Claude Code inherits the variable. */
export const hasMod = ({ WATCHDECK_MOD, CLAUDE_PID }: Variables): boolean =>
  Boolean(CLAUDE_PID) && WATCHDECK_MOD === CLAUDE_PID

export type Platform = Path.Platform
