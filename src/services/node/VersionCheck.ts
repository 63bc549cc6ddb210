/** Import this first in main.ts. On a Node that cannot load the other modules, it says what to do and exits. */
import * as NodeVersion from "../../domain/base/NodeVersion.ts"

if (typeof process.getBuiltinModule !== "function") {
  const cause = `watchdeck cannot run on Node ${process.version} (${process.execPath}).`
  process.stderr.write(`${cause} ${NodeVersion.REMEDY}, then run: watchdeck install\n`)
  // Only exit status 2 makes Claude Code refuse the tool call that the gate could not judge.
  process.exit(process.argv[2] === "hook" && process.argv[3] === "PreToolUse" ? 2 : 1)
}
