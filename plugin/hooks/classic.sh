# Starts the classic hook for the event in $1. Sessions that were started by release 0.2.0 call this file too.
here=${0%/*}
. "$here/node.sh"
[ -x "$node" ] && exec "$node" ${option:+"$option"} "$here/../dist/main.cjs" hook "$1"
[ "$1" = PreToolUse ] || exit 0
echo "$remedy Until then its gate refuses tool calls." >&2
exit 2
