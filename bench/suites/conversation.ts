/** Opening a conversation takes the same time and memory however long its transcript is. */
import { appendFileSync, mkdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { CLI, cpuMs, environment, figure, interleave, peakMemory, ROOT, scratchHome, type Suite } from "../Measure.ts"

const sample = readFileSync(join(ROOT, "test/fixtures/payloads/transcript.jsonl"), "utf8")

/** The sample with ids of its own, and its first row joined to the copy before, so that all copies are one branch. */
const copy = (number: number): string => {
  const idsOf = (text: string, of: number) => text.replace(/"[0-9a-f]{8}(?=-)/g, (id) => `${id}${of}`)
  const lastId = [...sample.matchAll(/"uuid": ?("[^"]+")/g)].at(-1)?.[1] ?? ""
  const own = idsOf(sample, number)
  return number === 0 ? own : own.replace(/"parentUuid": ?null/, `"parentUuid":${idsOf(lastId, number - 1)}`)
}

/** A session without watchdeck, for which this process stands in. */
const session = (megabytes: number) => {
  const home = scratchHome()
  const write = (path: string, text: string): string => {
    mkdirSync(dirname(join(home, path)), { recursive: true })
    appendFileSync(join(home, path), text)
    return text
  }
  const about = { pid: process.pid, sessionId: "bench", cwd: "/bench", startedAt: Date.now(), status: "idle" }
  write(`.claude/sessions/${process.pid}.json`, JSON.stringify(about))
  for (let [size, number] = [0, 0]; size < megabytes * 1e6; number++)
    size += write(".claude/projects/-bench/bench.jsonl", copy(number)).length

  const args = ["show", "bench", "--json"]
  const { stdout, megabytes: peakMb } = peakMemory(args, home)
  if (!/"lastReply": "/.test(stdout)) throw new Error(`The conversation was not read: ${stdout}`)
  return { cpu: () => cpuMs({ argv: [process.execPath, CLI, ...args], env: environment(home) }), peakMb }
}

export const measure: Suite = async () => {
  const [usual, huge] = [session(2), session(200)]
  const ms = await interleave(9, { usual: usual.cpu, huge: huge.cpu })
  return [
    figure("`show` with a 200 MB transcript, CPU", ms("huge"), "2 MB", ms("usual"), 1.5),
    {
      name: "`show` with a 200 MB transcript, peak memory",
      ratio: huge.peakMb / usual.peakMb,
      against: `2 MB (${huge.peakMb.toFixed(0)} / ${usual.peakMb.toFixed(0)} MB)`,
      target: 1.5,
    },
  ]
}
