# Sourced. Sets $node, any $option for it, and $remedy for when $node is empty.

# The Node that `watchdeck install` ran on comes first: a version manager may have put an old one on this project's PATH.
node= option=
{ { read -r node && read -r option; } <"${XDG_DATA_HOME:-$HOME/.local/share}/watchdeck/node"; } 2>/dev/null
case $option in --*) ;; *) option= ;; esac
[ -x "$node" ] || { option= && node=$(command -v node); }

remedy="watchdeck cannot run: there is no node on the PATH of Claude Code's hooks. Install Node 20.19 or later (but not 21 or 22.0 to 22.2), then run 'watchdeck install' or restart Claude Code in a shell in which node works, or switch the plugin off in /plugin."
