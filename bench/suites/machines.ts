/** The deck with 20 machines of 50 sessions each, behind a real sshd on the rig's loopback. Linux only. */
import { execFileSync } from "node:child_process"
import { join } from "node:path"
import * as Measure from "../Measure.ts"

export const measure: Measure.Suite = async () => {
  const argv = [Measure.scratchHome(), "node", join(Measure.ROOT, "bench/MachinesInRig.ts")]
  const { MACHINES = "20" } = process.env
  const printed = execFileSync(join(Measure.ROOT, "test/rig/offline"), [...argv, MACHINES], {
    env: { ...process.env, TOOLS: join(Measure.ROOT, "node_modules/.bin") },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  })
  return JSON.parse(printed)
}
