/** A project on this machine. */
import * as Arr from "effect/Array"

export interface LocalProject {
  /** The name of its folder in `<claude dir>/projects`. */
  readonly slug: string
  readonly key: string
  /** The folder of its code, if that could be found. */
  readonly folder: string | null
  readonly memoryFolder: string
}

/**
 * Clones of one remote share a key, so they sync one after the other, like separate machines. All but the last
 * sync a second time, to receive what the later ones sent. No round contains a key twice.
 */
export const rounds = (projects: ReadonlyArray<LocalProject>): ReadonlyArray<ReadonlyArray<LocalProject>> => {
  const queues = Object.values(Arr.groupBy(projects, ({ key }) => key)).map((all) => all.concat(all.slice(0, -1)))
  const count = Math.max(1, ...queues.map(({ length }) => length))
  return Arr.makeBy(count, (round) => queues.flatMap((queue) => queue[round] ?? []))
}
