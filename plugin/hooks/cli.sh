# Runs the CLI for /watchdeck. Always exits 0 and prints to stdout, because Claude Code shows nothing of a failed command.
here=${0%/*}
. "$here/node.sh"
if [ -x "$node" ]; then "$node" "$here/../dist/main.cjs" "$@" 2>&1; else echo "$remedy"; fi
exit 0
