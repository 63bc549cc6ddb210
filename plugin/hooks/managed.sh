# Runs for the event in $1 when the mod has not heard it.
here=${0%/*}
# Managed settings keep these events from a mod that has loaded, so a command hook handles them.
if [ -n "$WATCHDECK_MOD" ] && [ "$WATCHDECK_MOD" = "$CLAUDE_PID" ]; then
  . "$here/node.sh"
  [ -x "$node" ] && exec "$node" "$here/../dist/main.cjs" hook "$1"
  exit 0
fi
# Without the mod, the plugin watchdeck-classic guards the session. If that is missing too, the user is told.
[ "$1" = SessionStart ] || exit 0
. "$here/node.sh"
[ -x "$node" ] && exec "$node" "$here/../dist/main.cjs" hook DriverCheck
echo "{\"systemMessage\": \"$remedy\"}"
