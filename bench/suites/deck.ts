/** The bundled deck on a pseudo-terminal, with sessions that each have a process and real state files. Linux only. */
import { readFileSync, writeFileSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import { cpuMsOf, FRAME_END, openTerminal, populate, PROBE } from "../Deck.ts"
import * as Measure from "../Measure.ts"

const SESSIONS = 200
const POLL_MS = 500
const IDLE_MS = 30_000
const EVENTS = 100_000
const WARM_EVENTS = 20_000

const measureWith = async (count: number): Promise<ReadonlyArray<Measure.Figure>> => {
  const home = Measure.scratchHome()
  const sessions = populate(home, count)
  const terminal = openTerminal(home)
  const target = (most: number) => (count === SESSIONS ? most : undefined)
  const probe = (): number => Number(readFileSync(`${home}/probe`, "utf8"))
  try {
    const start = await Measure.interleave(11, {
      node: () => terminal.run("node -e 0", "ended"),
      deck: () => terminal.run(`node '${Measure.CLI}'`, FRAME_END).then((ms) => terminal.quit().then(() => ms)),
    })

    writeFileSync(`${home}/probe.cjs`, PROBE)
    await terminal.run(`node --expose-gc -r ./probe.cjs '${Measure.CLI}'`, FRAME_END)
    const pid = probe()
    let serial = 0
    const change = (): Promise<number> => {
      const branch = `b${++serial}x`
      return terminal.time(() => sessions.write(0, { branch }), branch)
    }
    const latency = await Measure.interleave(21, { change: () => sleep(70).then(change) })

    const before = cpuMsOf(pid)
    await sleep(IDLE_MS)
    const idleMs = cpuMsOf(pid) - before

    const figures = [
      Measure.figure(`deck, ${count} sessions: first frame`, start("deck"), "`node -e 0`", start("node"), target(4)),
      Measure.figure(
        `deck, ${count} sessions: a change on screen`,
        latency("change"),
        "one poll",
        POLL_MS,
        target(0.2),
      ),
      Measure.figure(`deck, ${count} sessions: processor time when idle`, idleMs, "the time", IDLE_MS, target(0.01)),
    ]
    if (count !== SESSIONS) return figures

    // In each round every session changes, a request comes and goes, and the deck shows the last change.
    let events = 0
    const heapAfter = async (total: number): Promise<number> => {
      for (; events < total; events += count) {
        const withdraw = sessions.ask(0, serial)
        const status = serial % 2 === 0 ? "idle" : "working"
        for (let index = 1; index < count; index++) sessions.write(index, { status, toolCount: serial })
        await change()
        withdraw()
      }
      await terminal.time(() => process.kill(pid, "SIGUSR2"), "noted")
      return probe() / 2 ** 20
    }
    const [warm, late] = [await heapAfter(WARM_EVENTS), await heapAfter(WARM_EVENTS + EVENTS)]
    const against = `before them (${late.toFixed(1)} / ${warm.toFixed(1)} MB)`
    return [
      ...figures,
      { name: `deck, ${count} sessions: heap after ${EVENTS} events`, ratio: late / warm, against, target: 1.1 },
    ]
  } finally {
    terminal.end()
    sessions.end()
  }
}

export const measure: Measure.Suite = async () => [
  ...(await measureWith(SESSIONS)),
  ...(await measureWith(10 * SESSIONS)),
]
