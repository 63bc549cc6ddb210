/** Gathering a brief's facts takes time in step with the transcript, and memory that is not. */
import { spawnSync } from "node:child_process"
import { appendFileSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { CLI, cpuMs, environment, figure, interleave, ROOT, scratchHome, type Suite } from "../Measure.ts"

export const measure: Suite = async () => {
  const home = scratchHome()
  const sample = readFileSync(join(ROOT, "test/fixtures/payloads/transcript.jsonl"))
  const probe = join(home, "peak.cjs")
  writeFileSync(probe, 'process.on("exit", () => console.error(process.resourceUsage().maxRSS))')

  const gather = (megabytes: number) => {
    const transcript = join(home, `${megabytes}.jsonl`)
    for (let size = 0; size < megabytes * 1e6; size += sample.length) appendFileSync(transcript, sample)
    const flags = ["--session=bench", `--project=${home}`, `--cwd=${home}`, `--transcript=${transcript}`]
    const args = ["--require", probe, CLI, "handoff", "gather", ...flags]
    const env = environment(home)
    return {
      cpu: () => cpuMs({ argv: [process.execPath, ...args], env }),
      peakMb: Number(spawnSync(process.execPath, args, { env, encoding: "utf8" }).stderr) / 1024,
    }
  }

  const [usual, huge] = [gather(20), gather(200)]
  const ms = await interleave(3, { usual: usual.cpu, huge: huge.cpu })
  return [
    figure("handoff facts from a 200 MB transcript, CPU", ms("huge"), "20 MB", ms("usual"), 10),
    {
      name: "handoff facts from a 200 MB transcript, peak memory",
      ratio: huge.peakMb / usual.peakMb,
      against: `20 MB (${huge.peakMb.toFixed(0)} / ${usual.peakMb.toFixed(0)} MB)`,
      target: 2,
    },
  ]
}
