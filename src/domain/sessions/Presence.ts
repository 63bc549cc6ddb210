/** Whether the session behind a beacon still runs. */
import * as Liveness from "../base/Liveness.ts"
import * as Time from "../base/Time.ts"
import type { Beacon } from "./Beacon.ts"

const FRESH_MS = 120 * Time.SECOND
/** An engine writes its beacon every minute. */
const SILENT_ENGINE_MS = 5 * Time.MINUTE
const ABANDONED_MS = 7 * Time.DAY

export interface Observation {
  readonly now: number
  readonly pidSpace: string
  readonly bootedAt?: number | undefined
  readonly processes: ReadonlyMap<number, Liveness.Liveness>
}

const liveness = (beacon: Beacon, { pidSpace, processes }: Observation): Liveness.Liveness =>
  beacon.pid === null || beacon.pidSpace !== pidSpace
    ? Liveness.unknown
    : Liveness.ofProcess(processes.get(beacon.pid) ?? Liveness.unknown, beacon.processStart)

/** For a process in another pid space, as after a container or the machine under it was restarted. */
const isLeftBehind = ({ engine, pidSpace, updatedAt }: Beacon, here: Observation): boolean =>
  pidSpace !== here.pidSpace &&
  ((engine !== undefined && here.now - updatedAt > SILENT_ENGINE_MS) ||
    (Liveness.isSameMachine(pidSpace, here.pidSpace) && updatedAt < (here.bootedAt ?? -Infinity)))

/** The beacon as it should be shown, or nothing if its session is gone. */
export const assess = (beacon: Beacon, observation: Observation): Beacon | undefined => {
  const { _tag } = liveness(beacon, observation)
  if (_tag !== "Unknown") return _tag === "Alive" ? beacon : undefined
  // A clock that was set back leaves beacons from the future, which count as old ones.
  const age = Math.abs(observation.now - beacon.updatedAt)
  if (age > ABANDONED_MS || isLeftBehind(beacon, observation)) return undefined
  return age <= FRESH_MS ? beacon : { ...beacon, status: "unknown" }
}
