/** A deletion of most of a project's files is usually an accident, so a sync holds it back until the user decides. */
import * as HeldBack from "./HeldBack.ts"
import type { Sides } from "./SyncPlan.ts"
import type { Ids } from "./Tree.ts"

export type Verdict = "accept" | "reject"

export interface Context {
  readonly verdict: Verdict | "hold"
  /** The paths that the last sync held back. They stay held, even if new files have made them a minority. */
  readonly heldBefore: ReadonlyArray<string>
  /** The blob id of an empty file. Emptying a file counts as deleting it. */
  readonly emptyId: string
}

/** The files that `side` deleted and `other` still has, if they are to be held back. A renamed file is not deleted. */
const deletedBy = (side: Ids, other: Ids, { base, held }: Sides, context: Context): ReadonlyArray<string> => {
  const hasText = (ids: Ids, path: string): boolean => (ids.get(path) ?? context.emptyId) !== context.emptyId
  const added = new Set([...side].filter(([path]) => !base.has(path)).map(([, id]) => id))
  const atRisk = [...base].filter(
    ([path]) => hasText(base, path) && hasText(other, path) && !held.some((one) => HeldBack.covers(one, path)),
  )
  const deleted = atRisk.filter(([path, id]) => !hasText(side, path) && !added.has(id)).map(([path]) => path)
  return deleted.length > atRisk.length / 2 ? deleted : deleted.filter((path) => context.heldBefore.includes(path))
}

/** Adjusts the inputs of a sync, so that such a deletion is held back, accepted or undone. */
export const guard = (sides: Sides, context: Context): Sides => {
  if (context.verdict === "accept") return sides
  const local = new Map([...sides.local].map(([path, { id }]) => [path, id]))
  const deletions = [
    ...deletedBy(local, sides.remote, sides, context).map((path) => ({ path, side: local })),
    ...deletedBy(sides.remote, local, sides, context).map((path) => ({ path, side: sides.remote })),
  ].toSorted((one, other) => (one.path < other.path ? -1 : 1))

  if (context.verdict === "hold") {
    const held = deletions.map(({ path, side }): HeldBack.HeldBack => ({
      path,
      reason: "deletion",
      detail: side === local ? "on this machine" : "in the repository",
    }))
    return { ...sides, held: [...sides.held, ...held] }
  }
  // Record the deletion in the base too. The remaining copy then looks new, and is copied back.
  const base = new Map(sides.base)
  for (const { path, side } of deletions)
    if (side.has(path)) base.set(path, context.emptyId)
    else base.delete(path)
  return { ...sides, base }
}
