/** The shell script that starts the installed watchdeck. */
import * as NodeVersion from "../base/NodeVersion.ts"
import * as Text from "../base/Text.ts"
import type { InstallPaths } from "./InstallPaths.ts"

/** `install` keeps a copy of the plugin. From a marketplace, Claude Code keeps one, in a new folder for each version. */
export type Origin = { readonly _tag: "Copy"; readonly source: string } | { readonly _tag: "Marketplace" }

const MARK = "# watchdeck launcher:"

/** Prints each `installPath` of the plugin, with forward slashes if it is a Windows path, and without JSON's escapes. */
const INSTALL_PATHS = [
  String.raw`/"installPath": *"([A-Za-z]:|\\\\)/s#\\\\#/#g`,
  String.raw`/"installPath"/!d`,
  String.raw`s#.*"installPath": *"(([^"\\]|\\.)*/watchdeck/[^/"]*)".*#\1#`,
  String.raw`/"installPath"/d`,
  String.raw`s#\\(.)#\1#g`,
]

const findPlugin = (paths: InstallPaths, origin: Origin): string =>
  origin._tag === "Marketplace"
    ? `plugin=$(sed -E ${INSTALL_PATHS.map((step) => `-e '${step}'`).join(" ")} "$registry" 2>/dev/null |
  while IFS= read -r path; do [ -f "$path/dist/main.cjs" ] && printf %s "$path" && break; done)`
    : `plugin=${Text.quoteForShell(paths.plugin)}
# An update comes from where the copy came from, and the doctor there sees that one is due.
# That path may since have become another user's.
source=${Text.quoteForShell(origin.source)}
{ [ "$1" = install ] || [ "$1" = doctor ]; } && [ -n "$(find "$source/dist/main.cjs" -user 0 -o -user "$(id -u)" 2>/dev/null)" ] && plugin=$source`

export const script = (paths: InstallPaths, origin: Origin): string => `#!/bin/sh
${MARK} written by \`watchdeck install\`, removed by \`watchdeck uninstall\`.
registry=\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/plugins/installed_plugins.json
${findPlugin(paths, origin)}

# A status line that has outlived the plugin stays blank.
[ "$1" = statusline ] && ! { [ -f "$plugin/dist/main.cjs" ] && grep -qs '"watchdeck@' "$registry"; } && exit 0

fail() { echo "watchdeck: $1" >&2; exit 1; }
[ -f "$plugin/dist/main.cjs" ] || fail "the plugin is gone. Install it again, or delete $0."
node= option=
{ { read -r node && read -r option; } <${Text.quoteForShell(paths.node)}; } 2>/dev/null
case $option in --*) ;; *) option= ;; esac
[ -x "$node" ] || { option= && node=$(command -v node); } || fail "there is no node on the PATH. ${NodeVersion.REMEDY}."
exec "$node" \${option:+"$option"} "$plugin/dist/main.cjs" "$@"
`

export const isOurs = (text: string): boolean => text.startsWith(`#!/bin/sh\n${MARK}`)

/** For the `statusLine` setting. It ends quietly once the launcher is gone. */
export const statusCommand = ({ ownLauncher }: InstallPaths): string =>
  `[ ! -x ${Text.quoteForShell(ownLauncher)} ] || exec ${Text.quoteForShell(ownLauncher)} statusline`

/** Also true of a command that the user wrote or added flags to. */
export const showsOurStatusLine = (command: string): boolean => /watchdeck.*statusline/.test(command)
