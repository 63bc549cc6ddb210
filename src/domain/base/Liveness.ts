/** Whether a process is running. `start` tells it apart from a later process that got the same id. */
import * as Schema from "effect/Schema"

export type Liveness =
  | { readonly _tag: "Alive"; readonly start: string | null }
  | { readonly _tag: "Dead" }
  | { readonly _tag: "Unknown" }

export const dead: Liveness = { _tag: "Dead" }
export const unknown: Liveness = { _tag: "Unknown" }

/** Reads `/proc/<pid>/stat`, whose second field is a name that may hold spaces and brackets. */
export const fromProcStat = (line: string): Liveness => {
  const fields = line.slice(line.lastIndexOf(")") + 2).split(" ")
  return fields[0] === "Z" || fields[0] === "X" ? dead : { _tag: "Alive", start: fields[19] ?? null }
}

/** Reads the output of `ps -o pid=,state=,lstart=`. A process that is not listed is dead. */
export const fromPs = (pids: ReadonlyArray<number>, listing: string): ReadonlyMap<number, Liveness> => {
  const found = new Map<number, Liveness>(pids.map((pid) => [pid, dead]))
  for (const [pid, state = "", ...start] of listing.split("\n").map((line) => line.trim().split(/\s+/)))
    if (found.has(Number(pid)) && !state.startsWith("Z"))
      found.set(Number(pid), { _tag: "Alive", start: start.join(" ") })
  return found
}

/** The state of the one process that started at `start`. */
export const ofProcess = (found: Liveness, start: string | null): Liveness =>
  found._tag === "Alive" && start !== null && found.start !== null && found.start !== start ? dead : found

/** Names the scope in which process ids are unique: the machine, and on Linux the pid namespace. */
export const pidSpace = (hostName: string, namespace: string | undefined): string =>
  `${hostName} ${namespace ?? ""}`.trim()

export const Pid = Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 2 ** 31 - 1 }))
