# The PreCompact hook. Claude Code prints its command after each /compact, so it steps aside here and not in hooks.json.
[ -n "$WATCHDECK_MOD" ] && [ "$WATCHDECK_MOD" = "$CLAUDE_PID" ] && exit 0
exec /bin/sh "${0%/*}/classic.sh" PreCompact
