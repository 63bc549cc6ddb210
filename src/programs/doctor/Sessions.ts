/** The sessions that run now. */
import * as Effect from "effect/Effect"
import * as Beacon from "../../domain/beacon/Beacon.ts"
import type { Roster } from "../../domain/deck/Roster.ts"
import * as Diagnosis from "../../domain/doctor/Diagnosis.ts"
import * as Report from "../../domain/doctor/Report.ts"
import * as Say from "../../domain/messages/Doctor.ts"
import { Environment } from "../../services/Environment.ts"
import { State } from "../../services/State.ts"
import * as Overview from "../handoff/Overview.ts"
import type * as Check from "./Check.ts"
import { Processes } from "../../services/Processes.ts"
import * as Liveness from "../../domain/host/Liveness.ts"

export const beacons = (roster: Roster): Check.Check =>
  State.useSync((state) => Diagnosis.sessions(roster, state.absolute(Beacon.FOLDER)))

export const supervisor = (isMod: boolean): Check.Check =>
  Effect.gen(function* () {
    if ((yield* Environment).variables.WATCHDECK_SUPERVISOR) return [Report.green(Say.supervised)]
    const isNeeded = !isMod && (yield* Overview.auto(yield* Overview.shelfHere)).isOn
    return [isNeeded ? Report.yellow(Say.unsupervised) : Report.green(Say.supervisorNotNeeded)]
  })

/** One finding for each session that has an engine on this machine. */
export const engines = ({ rows }: Roster): Check.Check =>
  Effect.gen(function* () {
    const processes = yield* Processes
    const { pidSpace } = yield* processes.machine
    const here = rows.flatMap((row) => (row.engine && row.pidSpace === pidSpace ? [{ row, ...row.engine }] : []))
    const found = yield* processes.probe(here.map(({ pid }) => pid))
    return here.map(({ row, pid, start }) => {
      const isDead = Liveness.ofProcess(found.get(pid) ?? Liveness.unknown, start)._tag === "Dead"
      const name = `${row.id.slice(0, 8)} (${row.cwd})`
      return isDead ? Report.yellow(Say.engineDead(name)) : Report.green(Say.engineAlive(name, pid))
    })
  })
