/** Decides, for one memory folder, what goes to the repository and what comes from it. */
import * as Text from "../base/Text.ts"
import * as Shield from "../shield/Shield.ts"
import type { Blob } from "./GitObjects.ts"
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
  /** Has the blobs that `wanted` names, unless git has lost them. */
  readonly find: (id: string | undefined) => Blob | undefined
  readonly make: (content: Uint8Array) => Blob
}

/** One file's fate. A side that has no blob has no such file. */
export interface Step {
  readonly path: string
  readonly local: Blob | undefined
  readonly remoteId: string | undefined
  /** What both sides get. */
  readonly result: Blob | undefined
  /** The repository's version, if it lost a conflict. */
  readonly loser: Blob | undefined
}

export interface SyncPlan {
  readonly steps: ReadonlyArray<Step>
  readonly held: ReadonlyArray<HeldBack.HeldBack>
  /** The base once the repository has the results: it then descends from the local files as they were read. */
  readonly base: Ids
}

export const isOutgoing = ({ result, remoteId }: Step): boolean => result?.id !== remoteId
export const isIncoming = ({ result, local }: Step): boolean => result?.id !== local?.id

const differing = ({ local, remote, held }: Sides): ReadonlyArray<string> =>
  [...new Set([...local.keys(), ...remote.keys()])]
    .filter((path) => local.get(path)?.id !== remote.get(path) && !held.some((one) => HeldBack.covers(one, path)))
    .toSorted()

/** The ids of the blobs that `make` looks for. */
export const wanted = (sides: Sides): ReadonlyArray<string> =>
  differing(sides).flatMap((path) => {
    const [base, remote] = [sides.base.get(path), sides.remote.get(path)]
    return base === remote ? [] : [base, remote].filter((id) => id !== undefined)
  })

const secretIn = (path: string, { content }: Blob): HeldBack.HeldBack | undefined => {
  const text = `${path}\n${Text.decode(content)}`
  const [secret] = Shield.find(text)
  if (secret === undefined) return undefined
  const line = text.slice(0, secret.start).split("\n").length - 1
  return { path, reason: "secret", detail: `${secret.kind}, ${line === 0 ? "in its name" : `line ${line}`}` }
}

const decide = (sides: Sides, store: Store, path: string): Step | HeldBack.HeldBack => {
  const [baseId, local, remoteId] = [sides.base.get(path), sides.local.get(path), sides.remote.get(path)]
  const step = (result: Blob | undefined, loser?: Blob): Step => ({ path, local, remoteId, result, loser })
  const isEdited = local?.id !== baseId

  const secret = isEdited && local !== undefined ? secretIn(path, local) : undefined
  if (secret !== undefined) return secret
  if (remoteId === baseId) return step(local)
  if (remoteId === undefined) return step(isEdited ? local : undefined)

  const remote = store.find(remoteId)
  if (remote === undefined) return { path, reason: "error", detail: "git cannot read the repository's version" }
  if (!isEdited) return step(remote)
  if (local === undefined) return step(undefined, remote)

  const kind = /(^|\/)memory\.md$/i.test(path) ? "index" : "prose"
  const merged = Merge.bytes(kind, store.find(baseId)?.content ?? new Uint8Array(), local.content, remote.content)
  return step(store.make(merged.content), merged.isConflict ? remote : undefined)
}

const isStep = (decision: Step | HeldBack.HeldBack): decision is Step => "result" in decision

/** To make room for `a/b`, git would silently drop the file `a`, and the other way round. */
const holdClashes = (
  sides: Sides,
  decisions: ReadonlyArray<Step | HeldBack.HeldBack>,
): ReadonlyArray<Step | HeldBack.HeldBack> => {
  const removed = new Set(decisions.filter(isStep).flatMap(({ path, result }) => (result === undefined ? [path] : [])))
  const staying = [...sides.remote.keys(), ...sides.held.map(({ path }) => path)].filter((path) => !removed.has(path))
  const clashes = ({ path, remoteId, result }: Step): boolean =>
    remoteId === undefined &&
    result !== undefined &&
    staying.some((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`))
  return decisions.map((one) => (isStep(one) && clashes(one) ? { path: one.path, reason: "clash" } : one))
}

export const make = (sides: Sides, store: Store): SyncPlan => {
  const decisions = holdClashes(
    sides,
    differing(sides).map((path) => decide(sides, store, path)),
  )
  const held = [...sides.held, ...decisions.filter((one): one is HeldBack.HeldBack => !isStep(one))]
  const isHeld = (path: string): boolean => held.some((one) => HeldBack.covers(one, path))
  return {
    steps: decisions.filter(isStep),
    held,
    base: new Map([
      ...[...sides.base].filter(([path]) => isHeld(path)),
      ...[...sides.local].filter(([path]) => !isHeld(path)).map(([path, { id }]) => [path, id] as const),
    ]),
  }
}
