# Handles the event in $1 under managed settings, and warns at the start of a session that has no driver.
here=${0%/*}
# Managed settings keep these events from a mod that has loaded, so a command hook handles them.
if [ -n "$WATCHDECK_MOD" ] && [ "$WATCHDECK_MOD" = "$CLAUDE_PID" ]; then
  . "$here/node.sh"
  [ -x "$node" ] && exec "$node" ${option:+"$option"} "$here/../dist/main.cjs" hook "$1"
  exit 0
fi
# Otherwise the mod or the plugin watchdeck-classic handles a permission request.
[ "$1" = SessionStart ] || exit 0
# The mod has not received this start. If watchdeck-classic is missing too, the user is told.
. "$here/node.sh"
[ -x "$node" ] && exec "$node" "$here/../dist/main.cjs" hook DriverCheck
echo "{\"systemMessage\": \"$remedy\"}"
