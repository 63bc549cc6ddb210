/** Chooses the merge base that is valid for the repository's newest commit. */
import * as Effect from "effect/Effect"
import * as History from "../../domain/memory/History.ts"
import * as MergeBase from "../../domain/memory/MergeBase.ts"
import * as Tree from "../../domain/memory/Tree.ts"
import * as Mirror from "./Mirror.ts"
import * as SyncState from "./SyncState.ts"

/** Moves each file's base back to the version that the repository's file descends from. */
const rebased = Effect.fnUntraced(function* (
  stored: MergeBase.FolderBase,
  tree: Tree.Tree,
  diverged: Extract<History.Relation, { _tag: "Diverged" }>,
) {
  const files = new Map(stored.files)
  for (const [path, base] of stored.files) {
    const remote = tree.get(stored.key)?.files.get(path)
    if (remote === base) continue
    const versions = yield* Mirror.idsOf(Tree.pathOf(stored.key, path), diverged.commits)
    const candidates = History.candidates(diverged, { base, remote }, versions)
    const compared = candidates.length > 1 ? [remote, ...candidates] : []
    const blobs = yield* Mirror.readBlobs(compared.filter((id) => id !== undefined))
    const chosen = History.closest(candidates, remote, (id) => blobs.get(id ?? "")?.content ?? new Uint8Array())
    if (chosen === undefined) files.delete(path)
    else files.set(path, chosen)
  }
  return { ...stored, files: [...files] }
})

/** `isGuess` is set if the history was rewritten and no longer has the files of the last sync. */
export const at = Effect.fnUntraced(function* (head: string | null) {
  const { settled, pending } = yield* SyncState.mergeBase
  const stored = pending === undefined ? [settled] : [pending, settled]
  for (const base of stored) if (yield* Mirror.descendsFrom(head, base.commit)) return { base, isGuess: false }
  if (head === null || settled.commit === null) return { base: MergeBase.withoutFiles(settled), isGuess: false }

  const now = yield* Mirror.history(head)
  if (pending?.commit && History.relation(now, yield* Mirror.history(pending.commit))._tag === "Continues")
    return { base: { ...pending, commit: head }, isGuess: false }
  const before = yield* Mirror.history(settled.commit)
  if (before.length === 0) return { base: MergeBase.withoutFiles(settled), isGuess: true }
  const relation = History.relation(now, before)
  const accounts = { ...settled.accounts }
  if (relation._tag === "Diverged") {
    const tree = yield* Mirror.tree(head)
    for (const [slug, folder] of Object.entries(accounts)) accounts[slug] = yield* rebased(folder, tree, relation)
  }
  return { base: { commit: head, accounts }, isGuess: relation._tag !== "Continues" }
})
