/** Gathering a brief's facts takes time in step with the transcript, and memory that is not. */
import { appendFileSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { CLI, cpuMs, environment, figure, interleave, peakMemory, ROOT, scratchHome, type Suite } from "../Measure.ts"

export const measure: Suite = async () => {
  const home = scratchHome()
  const sample = readFileSync(join(ROOT, "test/fixtures/payloads/transcript.jsonl"))

  const gather = (megabytes: number) => {
    const transcript = join(home, `${megabytes}.jsonl`)
    for (let size = 0; size < megabytes * 1e6; size += sample.length) appendFileSync(transcript, sample)
    const flags = ["--session=bench", `--project=${home}`, `--cwd=${home}`, `--transcript=${transcript}`]
    const args = ["handoff", "gather", ...flags]
    return {
      cpu: () => cpuMs({ argv: [process.execPath, CLI, ...args], env: environment(home) }),
      peakMb: peakMemory(args, home).megabytes,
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
