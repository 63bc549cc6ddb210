// relay.mjs TRIGGER COMMAND...: runs an ssh, and kills it once if the file TRIGGER names a kind of message.
// That message is lost, so `Call` cuts before an answer arrives, and `Replied` cuts after it was applied.
import { spawn } from "node:child_process"
import { existsSync, readFileSync, rmSync } from "node:fs"

const [trigger, program, ...args] = process.argv.slice(2)
const ssh = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] })

const pass = (to) => (chunk) => {
  if (!existsSync(trigger) || !chunk.includes(`"_tag":"${readFileSync(trigger, "utf8")}"`)) return to.write(chunk)
  rmSync(trigger)
  ssh.kill("SIGKILL")
  process.exit(255)
}
process.stdin.on("data", pass(ssh.stdin)).on("end", () => ssh.stdin.end())
ssh.stdout.on("data", pass(process.stdout))
ssh.on("close", (code) => process.exit(code ?? 255))
