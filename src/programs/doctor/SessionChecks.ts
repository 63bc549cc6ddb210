/** The sessions that run now. */
import * as Effect from "effect/Effect"
import * as Liveness from "../../domain/base/Liveness.ts"
import * as Diagnosis from "../../domain/doctor/Diagnosis.ts"
import * as DoctorMessages from "../../domain/doctor/DoctorMessages.ts"
import { green, yellow } from "../../domain/doctor/DoctorReport.ts"
import * as Beacon from "../../domain/sessions/Beacon.ts"
import type { Row, SessionList } from "../../domain/sessions/SessionList.ts"
import { Environment } from "../../services/Environment.ts"
import { Processes } from "../../services/Processes.ts"
import { State } from "../../services/State.ts"
import * as BriefCommands from "../handoff/BriefCommands.ts"
import type * as Check from "./Check.ts"

export const beacons = (sessions: SessionList): Check.Check =>
  State.useSync((state) => Diagnosis.sessions(sessions, state.absolute(Beacon.FOLDER)))

export const supervisor = (isMod: boolean): Check.Check =>
  Effect.gen(function* () {
    if ((yield* Environment).variables.WATCHDECK_SUPERVISOR) return [green(DoctorMessages.supervised)]
    const isNeeded = !isMod && (yield* BriefCommands.auto(yield* BriefCommands.folderHere)).isOn
    return [isNeeded ? yellow(DoctorMessages.unsupervised) : green(DoctorMessages.supervisorNotNeeded)]
  })

const nameOf = ({ id, cwd }: Row): string => `${id.slice(0, 8)} (${cwd})`

/** One finding for each running session that has the mod, unless its engine cannot be checked from here. */
export const engines = ({ rows }: SessionList): Check.Check =>
  Effect.gen(function* () {
    const processes = yield* Processes
    const { pidSpace } = yield* processes.machine
    const here = rows.flatMap((row) => (row.engine && row.pidSpace === pidSpace ? [{ row, ...row.engine }] : []))
    const found = yield* processes.probe(here.map(({ pid }) => pid))
    const withEngine = here.map(({ row, pid, start }) => {
      const isDead = Liveness.ofProcess(found.get(pid) ?? Liveness.unknown, start)._tag === "Dead"
      const name = nameOf(row)
      return isDead ? yellow(DoctorMessages.engineDead(name)) : green(DoctorMessages.engineAlive(name, pid))
    })
    const older = rows.filter((row) => row.driver === "mod" && row.status !== "lost" && !row.engine)
    return [...withEngine, ...older.map((row) => yellow(DoctorMessages.engineMissing(nameOf(row))))]
  })
