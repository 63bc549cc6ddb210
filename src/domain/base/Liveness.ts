/** What the system says about a process id. `start` tells a process from a later one that got the same id. */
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

/** Reads a line of `ps -o pid=,state=,lstart=`. */
export const fromPs = (line: string): Liveness => {
  const [, state = "", ...start] = line.trim().split(/\s+/)
  return state.startsWith("Z") ? dead : { _tag: "Alive", start: start.join(" ") }
}

/** Finds each id in a listing whose lines start with one. An id that is not listed is dead. */
export const fromListing = (
  pids: ReadonlyArray<number>,
  listing: string,
  read: (line: string) => Liveness,
): ReadonlyMap<number, Liveness> => {
  const listed = new Map(listing.split("\n").map((line) => [Number.parseInt(line, 10), line]))
  return new Map(
    pids.map((pid) => {
      const line = listed.get(pid)
      return [pid, line === undefined ? dead : read(line)]
    }),
  )
}

/** The state of the one process that started at `start`. */
export const ofProcess = (found: Liveness, start: string | null): Liveness =>
  found._tag === "Alive" && start !== null && found.start !== null && found.start !== start ? dead : found

/** Names the range in which process ids are unique: the machine, and on Linux the pid namespace. */
export const pidSpace = (hostName: string, namespace: string | undefined): string =>
  `${hostName} ${namespace ?? ""}`.trim()

export const Pid = Schema.Int.check(Schema.isBetween({ minimum: 1, maximum: 2 ** 31 - 1 }))
