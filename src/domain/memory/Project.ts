/** A project as this machine has it. */
import * as Arr from "effect/Array"

export interface Project {
  /** Its folder's name in `<claude dir>/projects`. */
  readonly slug: string
  readonly key: string
  /** Where its code lies, if that could be found. */
  readonly folder: string | null
}

export const memoryFolder = (claudeFolder: string, slug: string): string => `${claudeFolder}/projects/${slug}/memory`

/**
 * Clones of one remote share a key, and take turns as if they were machines: first to last, then
 * back again, so that the first gets what the last brought. No turn holds a key twice.
 */
export const turns = (projects: ReadonlyArray<Project>): ReadonlyArray<ReadonlyArray<Project>> => {
  const queues = Object.values(Arr.groupBy(projects, ({ key }) => key)).map((clones) => [
    ...clones,
    ...clones.slice(0, -1),
  ])
  const count = Math.max(1, ...queues.map(({ length }) => length))
  return Arr.makeBy(count, (turn) => queues.flatMap((queue) => queue[turn] ?? []))
}
