# Starts the classic hook for the event in $1. hooks.json has already stepped aside wherever the mod does the job.
here=${0%/*}
. "$here/node.sh"
[ -x "$node" ] && exec "$node" "$here/../dist/main.cjs" hook "$1"

case $1 in
  PreToolUse) echo "$remedy Until then its gate refuses tool calls." >&2; exit 2 ;;
  SessionStart) echo "{\"systemMessage\": \"$remedy\"}" ;;
esac
