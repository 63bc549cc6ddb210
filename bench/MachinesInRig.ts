/** Runs inside the offline rig: opens the deck on this many machines, and prints the figures as JSON. */
import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import { cpuMsOf, FRAME_END, openTerminal, populate, PROBE } from "./Deck.ts"
import * as Measure from "./Measure.ts"

const COUNT = Number(process.argv[2])
const SESSIONS = 50
const POLL_MS = 500
const IDLE_MS = 30_000
/** For a minute after an event, such as a machine that connects, the deck counts its age in seconds. */
const CALM_MS = 60_000
/** For the servers of a deck that has just quit to end, so that they do not slow the next start. */
const SETTLE_MS = 1000

const machines = Array.from({ length: COUNT }, (_, index) => {
  const home = Measure.scratchHome()
  mkdirSync(`${home}/.local/bin`, { recursive: true })
  symlinkSync(Measure.CLI, `${home}/.local/bin/watchdeck`)
  symlinkSync(process.execPath, `${home}/.local/bin/node`)
  return { name: `m${index}`, home, sessions: populate(home, SESSIONS) }
})

const [home, alone] = [Measure.scratchHome(), Measure.scratchHome()]
const entries = Object.fromEntries(machines.map(({ name }) => [name, { destination: name }]))
mkdirSync(`${home}/.config/watchdeck`, { recursive: true })
writeFileSync(`${home}/.config/watchdeck/machines.json`, JSON.stringify({ machines: entries }))
writeFileSync(`${home}/probe.cjs`, PROBE)

const hosts = machines.map(({ name, home }) => `${name}=${home}`)
const sshd = spawn(`${Measure.ROOT}/test/rig/sshd`, [`${home}/ssh`, ...hosts], { stdio: ["ignore", "ignore", "pipe"] })
const terminal = openTerminal(home)

try {
  await once(sshd.stderr, "data")
  sshd.stderr.resume()
  const open = (from: string, options = ""): Promise<number> =>
    terminal.run(`HOME=${from} PATH=${home}/ssh/bin:$PATH node ${options} '${Measure.CLI}'`, FRAME_END)
  const firstFrame = async (from: string): Promise<number> => {
    const ms = await open(from)
    await terminal.quit()
    return sleep(SETTLE_MS, ms)
  }
  const start = await Measure.interleave(11, { many: () => firstFrame(home), none: () => firstFrame(alone) })

  await open(home, "-r ./probe.cjs")
  const pid = Number(readFileSync(`${home}/probe`, "utf8"))
  let serial = 0
  /** Each change makes its row the oldest, which puts it on top. */
  const change = (): Promise<number> => {
    const [branch, startedAt] = [`b${++serial}x`, 1e6 - serial]
    return terminal.time(() => machines[serial % COUNT]?.sessions.write(0, { branch, startedAt }), branch)
  }
  // After this, every machine is connected.
  for (const _ of machines) await change()
  const latency = await Measure.interleave(21, { change: () => sleep(70).then(change) })

  await sleep(CALM_MS)
  const clients = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ").map(Number)
  const used = (): readonly [number, number] => [cpuMsOf(pid), clients.reduce((sum, each) => sum + cpuMsOf(each), 0)]
  const [deckBefore, sshBefore] = used()
  await sleep(IDLE_MS)
  const [deckAfter, sshAfter] = used()
  await terminal.quit()

  const name = `deck, ${COUNT} machines of ${SESSIONS} sessions`
  const figures = [
    Measure.figure(`${name}: first frame`, start("many"), "no machine", start("none"), 1.05),
    Measure.figure(`${name}: a remote change on screen`, latency("change"), "one poll", POLL_MS, 0.2),
    Measure.figure(`${name}: processor time when idle`, deckAfter - deckBefore, "the time", IDLE_MS, 0.02),
    Measure.figure(`${name}: the same for all its ssh clients`, sshAfter - sshBefore, "the time", IDLE_MS),
  ]
  console.log(JSON.stringify(figures))
} finally {
  terminal.end()
  sshd.kill()
  for (const { sessions } of machines) sessions.end()
}
