/** Whether a process is running. `start` tells it apart from a later process that got the same id. */
import * as Schema from "effect/Schema"

export type Liveness =
  | { readonly _tag: "Alive"; readonly start: string | null }
  | { readonly _tag: "Dead" }
  | { readonly _tag: "Unknown" }

export const dead: Liveness = { _tag: "Dead" }
export const unknown: Liveness = { _tag: "Unknown" }

/** The flag of a process that has begun to exit. Its pipes close, and wake its children, before it becomes a zombie. */
const IS_EXITING = 4

/** Reads `/proc/<pid>/stat`, whose second field is a name that may hold spaces and brackets. */
export const fromProcStat = (line: string): Liveness => {
  const fields = line.slice(line.lastIndexOf(")") + 2).split(" ")
  const isOver = fields[0] === "Z" || fields[0] === "X" || (Number(fields[6]) & IS_EXITING) !== 0
  return isOver ? dead : { _tag: "Alive", start: fields[19] ?? null }
}

/** Reads the output of `ps -o pid=,state=,lstart=`. A process that is not listed is dead. */
export const fromPs = (pids: ReadonlyArray<number>, listing: string): ReadonlyMap<number, Liveness> => {
  const found = new Map<number, Liveness>(pids.map((pid) => [pid, dead]))
  for (const [pid, state = "", ...start] of listing.split("\n").map((line) => line.trim().split(/\s+/)))
    if (found.has(Number(pid)) && !state.startsWith("Z"))
      found.set(Number(pid), { _tag: "Alive", start: start.join(" ") })
  return found
}

/** A live process with another start time has only reused the id, so it counts as dead. */
export const ofProcess = (found: Liveness, start: string | null): Liveness =>
  found._tag === "Alive" && start !== null && found.start !== null && found.start !== start ? dead : found

export interface Machine {
  /** The host name, for display only: on macOS it changes with the network. */
  readonly name: string
  /** The scope in which process ids are unique: the machine, and on Linux the pid namespace. */
  readonly pidSpace: string
  /** What versions up to 0.2 store as `pidSpace`, which has the host name in place of the machine's id. */
  readonly formerPidSpace: string
  /** When the system started. It is known only on Linux, where one machine can have several pid spaces. */
  readonly bootedAt?: number | undefined
}

/** A machine without an id, which is usually a container, is identified by its host name. */
export const machine = (name: string, id: string | undefined, namespace: string | undefined): Machine => {
  const within = (scope: string): string => `${scope} ${namespace ?? ""}`.trim()
  return { name, pidSpace: within(id ? `id:${id}` : name), formerPidSpace: within(name) }
}

/** Whether a process id that was stored with this `pidSpace`, by any version, can be checked on this machine. */
export const isHere = (here: Machine, pidSpace: string): boolean =>
  pidSpace === here.pidSpace || pidSpace === here.formerPidSpace

/** Whether two pid spaces are on one machine. */
export const isSameMachine = (one: string, other: string): boolean =>
  one.replace(/ pid:\[\d+\]$/, "") === other.replace(/ pid:\[\d+\]$/, "")

export const Pid = Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 2 ** 31 - 1 }))
