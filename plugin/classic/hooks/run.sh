# Finds the plugin watchdeck, which holds the code, and starts its classic hook for the event in $1.
# The mod takes these hooks out as it loads. If it could not, it sets this variable.
[ -n "$WATCHDECK_MOD" ] && [ "$WATCHDECK_MOD" = "$CLAUDE_PID" ] && exit 0
root=${0%/*}/..
plugin=$root/..
# In Claude Code's cache, each plugin has a folder per version, and replaced versions are marked as orphaned.
if [ ! -f "$plugin/hooks/classic.sh" ]; then
  plugin=
  for version in "$root"/../../watchdeck/*; do
    [ -f "$version/hooks/classic.sh" ] || continue
    { [ -z "$plugin" ] || [ -f "$plugin/.orphaned_at" ]; } && plugin=$version
    [ ! -f "$version/.orphaned_at" ] && [ "$version" -nt "$plugin" ] && plugin=$version
  done
fi
[ -n "$plugin" ] && exec /bin/sh "$plugin/hooks/classic.sh" "$1"
[ "$1" = PreToolUse ] || exit 0
echo "watchdeck-classic cannot find the plugin watchdeck. Install that again, or switch this one off in /plugin." >&2
exit 2
