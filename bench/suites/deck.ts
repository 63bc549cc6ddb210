/**
 * The bundled deck on a pseudo-terminal, with sessions that each have a process and real state files. Linux only.
 * If WATCHDECK_BENCH_OTHER names another checkout, its deck shows the same sessions and is compared with this one.
 */
import { readFileSync, writeFileSync } from "node:fs"
import { resolve } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { cpuMsOf, FRAME_END, openTerminal, populate, PROBE } from "../Deck.ts"
import * as Measure from "../Measure.ts"

const SESSIONS = 200
const MANY_SESSIONS = 1000
const POLL_MS = 500
const IDLE_MS = 30_000
const EVENTS = 100_000
const WARM_EVENTS = 20_000

const { WATCHDECK_BENCH_OTHER: OTHER } = process.env
const BUILDS = { own: Measure.CLI, ...(OTHER && { other: resolve(OTHER, "dist/cli.js") }) }

const measureWith = async (count: number): Promise<ReadonlyArray<Measure.Figure>> => {
  const home = Measure.scratchHome()
  const sessions = populate(home, count)
  const decks = Object.entries(BUILDS).map(([name, cli]) => ({ name, cli, terminal: openTerminal(home), pid: 0 }))
  type Deck = (typeof decks)[number]
  const own = decks[0]
  if (own === undefined) return []
  const ofEach = (measure: (deck: Deck) => Promise<number>) =>
    Object.fromEntries(decks.map((deck) => [deck.name, () => measure(deck)]))
  const probe = (): number => Number(readFileSync(`${home}/probe`, "utf8"))
  try {
    const start = await Measure.interleave(11, {
      node: () => own.terminal.run("node -e 0", "ended"),
      ...ofEach(({ cli, terminal }) =>
        terminal.run(`node '${cli}'`, FRAME_END).then((ms) => terminal.quit().then(() => ms)),
      ),
    })

    writeFileSync(`${home}/probe.cjs`, PROBE)
    for (const deck of decks) {
      await deck.terminal.run(`node --expose-gc -r ./probe.cjs '${deck.cli}'`, FRAME_END)
      deck.pid = probe()
    }
    let serial = 0
    const change = ({ terminal }: Deck): Promise<number> => {
      const branch = `b${++serial}x`
      return terminal.time(() => sessions.write(0, { branch }), branch)
    }
    const latency = await Measure.interleave(
      21,
      ofEach((deck) => sleep(70).then(() => change(deck))),
    )

    const before = decks.map(({ pid }) => cpuMsOf(pid))
    await sleep(IDLE_MS)
    const idle = new Map(decks.map(({ name, pid }, index) => [name, cpuMsOf(pid) - (before[index] ?? 0)]))
    for (const { terminal } of decks.slice(1)) await terminal.quit()

    const report = (what: string, ms: (build: string) => number, against: string, baseMs: number, most: number) => {
      const name = `deck, ${count} sessions: ${what}`
      return [
        Measure.figure(name, ms("own"), against, baseMs, count === SESSIONS ? most : undefined),
        ...(OTHER ? [Measure.figure(`${name}, against the other build`, ms("own"), "its time", ms("other"), 1)] : []),
      ]
    }
    const figures = [
      ...report("first frame", start, "`node -e 0`", start("node"), 4),
      ...report("a change on screen", latency, "one poll", POLL_MS, 0.2),
      ...report("processor time when idle", (build) => idle.get(build) ?? Number.NaN, "the time", IDLE_MS, 0.01),
    ]
    if (count !== SESSIONS) return figures

    // In each round every session changes, a request comes and goes, and the deck shows the last change.
    let events = 0
    const heapAfter = async (total: number): Promise<number> => {
      for (; events < total; events += count) {
        const withdraw = sessions.ask(0, serial)
        const status = serial % 2 === 0 ? "idle" : "working"
        for (let index = 1; index < count; index++) sessions.write(index, { status, toolCount: serial })
        await change(own)
        withdraw()
      }
      await own.terminal.time(() => process.kill(own.pid, "SIGUSR2"), "noted")
      return probe() / 2 ** 20
    }
    const [warm, late] = [await heapAfter(WARM_EVENTS), await heapAfter(WARM_EVENTS + EVENTS)]
    const against = `before them (${late.toFixed(1)} / ${warm.toFixed(1)} MB)`
    return [
      ...figures,
      { name: `deck, ${count} sessions: heap after ${EVENTS} events`, ratio: late / warm, against, target: 1.1 },
    ]
  } finally {
    for (const { terminal } of decks) terminal.end()
    sessions.end()
  }
}

export const measure: Measure.Suite = async () => [
  ...(await measureWith(SESSIONS)),
  ...(await measureWith(MANY_SESSIONS)),
]
