# The PreCompact hook of sessions that were started by release 0.2.0 and still run after an update.
[ -n "$WATCHDECK_MOD" ] && [ "$WATCHDECK_MOD" = "$CLAUDE_PID" ] && exit 0
exec /bin/sh "${0%/*}/classic.sh" PreCompact
