/** Decides, for one memory folder, what goes to the repository and what comes from it. */
import * as Arr from "effect/Array"
import * as Result from "effect/Result"
import * as Text from "../base/Text.ts"
import * as Shield from "../shield/Shield.ts"
import type { Blob } from "./Blob.ts"
import * as HeldBack from "./HeldBack.ts"
import * as Merge from "./Merge.ts"
import type { Ids } from "./Tree.ts"

export interface Sides {
  readonly base: Ids
  readonly local: ReadonlyMap<string, Blob>
  readonly remote: Ids
  readonly held: ReadonlyArray<HeldBack.HeldBack>
}

export interface Store {
  /** Finds the blobs that `wanted` lists, unless git has lost them. */
  readonly find: (id: string | undefined) => Blob | undefined
  readonly make: (content: Uint8Array) => Blob
}

/** What happens to one file. `undefined` means that the file does not exist on that side. */
export interface Step {
  readonly path: string
  readonly local: Blob | undefined
  readonly remoteId: string | undefined
  /** The repository's version, unless git cannot read it. */
  readonly remote: Blob | undefined
  /** What both sides get. */
  readonly result: Blob | undefined
  /** The repository's version, if it lost a conflict. */
  readonly loser: Blob | undefined
}

export interface SyncPlan {
  readonly steps: ReadonlyArray<Step>
  readonly held: ReadonlyArray<HeldBack.HeldBack>
  /** The merge base after the push: the local files as they were read, since the results include their changes. */
  readonly base: Ids
}

export const isOutgoing = ({ result, remoteId }: Step): boolean => result?.id !== remoteId
export const isIncoming = ({ result, local }: Step): boolean => result?.id !== local?.id

/** The versions that a step deletes or replaces. */
export const replaced = ({ remote, local, result }: Step): ReadonlyArray<Blob> =>
  [remote, local].filter((blob) => blob !== undefined).filter(({ id }) => id !== result?.id)

const differing = ({ local, remote, held }: Sides): ReadonlyArray<string> =>
  [...new Set([...local.keys(), ...remote.keys()])]
    .filter((path) => local.get(path)?.id !== remote.get(path) && !held.some((one) => HeldBack.covers(one, path)))
    .toSorted()

/** The ids of the blobs that `make` looks for. */
export const wanted = (sides: Sides): ReadonlyArray<string> =>
  differing(sides).flatMap((path) => [sides.base.get(path), sides.remote.get(path)].filter((id) => id !== undefined))

const secretIn = (path: string, { content }: Blob): HeldBack.HeldBack | undefined => {
  const text = `${path}\n${Text.decode(content)}`
  const [secret] = Shield.find(text)
  if (secret === undefined) return undefined
  const line = text.slice(0, secret.start).split("\n").length - 1
  return { path, reason: "secret", detail: `${secret.kind}, ${line === 0 ? "in its name" : `line ${line}`}` }
}

type Decision = Result.Result<Step, HeldBack.HeldBack>

const decide = (sides: Sides, store: Store, path: string): Decision => {
  const [baseId, local, remoteId] = [sides.base.get(path), sides.local.get(path), sides.remote.get(path)]
  const remote = store.find(remoteId)
  const step = (result: Blob | undefined, loser?: Blob) =>
    Result.succeed({ path, local, remoteId, remote, result, loser })
  const isEdited = local?.id !== baseId

  const secret = isEdited && local !== undefined ? secretIn(path, local) : undefined
  if (secret !== undefined) return Result.fail(secret)
  if (remoteId === baseId) return step(local)
  if (remoteId === undefined) return step(isEdited ? local : undefined)

  if (remote === undefined) return Result.fail(HeldBack.byError(path, "git cannot read the repository's version"))
  if (!isEdited) return step(remote)
  if (local === undefined) return step(undefined, remote)

  const kind = /(^|\/)memory\.md$/i.test(path) ? "index" : "prose"
  const merged = Merge.bytes(kind, store.find(baseId)?.content ?? new Uint8Array(), local.content, remote.content)
  return step(store.make(merged.content), merged.isConflict ? remote : undefined)
}

/** A new file that has the name of a folder, or the reverse. Git would silently drop `a` to make room for `a/b`. */
const clashing = (sides: Sides, steps: ReadonlyArray<Step>): ReadonlyArray<Step> => {
  const removed = new Set(steps.filter(({ result }) => result === undefined).map(({ path }) => path))
  const staying = [...sides.remote.keys(), ...sides.held.map(({ path }) => path)].filter((path) => !removed.has(path))
  return steps
    .filter(({ remoteId, result }) => remoteId === undefined && result !== undefined)
    .filter(({ path }) => staying.some((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`)))
}

export const make = (sides: Sides, store: Store): SyncPlan => {
  const decisions = differing(sides).map((path) => decide(sides, store, path))
  const steps = Arr.getSuccesses(decisions)
  const clashes = clashing(sides, steps).map(({ path }): HeldBack.HeldBack => ({ path, reason: "clash" }))
  const held = [...sides.held, ...Arr.getFailures(decisions), ...clashes]
  const isHeld = (path: string): boolean => held.some((one) => HeldBack.covers(one, path))
  const base = new Map([...sides.base].filter(([path]) => isHeld(path)))
  for (const [path, { id }] of sides.local) if (!isHeld(path)) base.set(path, id)
  return { steps: steps.filter(({ path }) => !clashes.some((clash) => clash.path === path)), held, base }
}
