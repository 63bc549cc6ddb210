/** Whether the session behind a beacon still runs. */
import * as Liveness from "../base/Liveness.ts"
import * as Time from "../base/Time.ts"
import type { Beacon } from "./Beacon.ts"

const FRESH_MS = 120 * Time.SECOND
const ABANDONED_MS = 7 * Time.DAY

export interface Observation {
  readonly now: number
  readonly pidSpace: string
  readonly processes: ReadonlyMap<number, Liveness.Liveness>
}

const liveness = (beacon: Beacon, { pidSpace, processes }: Observation): Liveness.Liveness =>
  beacon.pid === null || beacon.pidSpace !== pidSpace
    ? Liveness.unknown
    : Liveness.ofProcess(processes.get(beacon.pid) ?? Liveness.unknown, beacon.processStart)

/** The beacon as it should be shown, or nothing if its session is gone. */
export const assess = (beacon: Beacon, observation: Observation): Beacon | undefined => {
  const { _tag } = liveness(beacon, observation)
  if (_tag !== "Unknown") return _tag === "Alive" ? beacon : undefined
  // A clock that was set back leaves beacons from the future, which count as old ones.
  const age = Math.abs(observation.now - beacon.updatedAt)
  if (age > ABANDONED_MS) return undefined
  return age <= FRESH_MS ? beacon : { ...beacon, status: "unknown" }
}
