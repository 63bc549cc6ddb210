/** The decoded files of one folder, kept in memory and read again only when they change. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { Files, type Stat } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

export interface Definition<A> {
  readonly folder: string
  readonly isFileName: (name: string) => boolean
  readonly maxBytes: number
  /** The writer does not replace a file in one step, so one that is unreadable keeps its last value. */
  readonly isWrittenInPlace?: boolean
  readonly decode: (name: string, text: string) => Result.Result<A, unknown>
}

export interface FolderCache<A> {
  readonly folder: string
  readonly values: () => ReadonlyArray<A>
  /** How many files could not be used. */
  readonly skipped: () => number
  /** Looks at every file's size and time, and reads those that differ. */
  readonly scan: Effect.Effect<void>
  /** Reads one file again, or forgets it. A path that is not this folder's is ignored. */
  readonly touch: (path: string) => Effect.Effect<void>
}

export const make = Effect.fnUntraced(function* <A>({
  folder,
  isFileName,
  maxBytes,
  isWrittenInPlace,
  decode,
}: Definition<A>): Effect.fn.Return<FolderCache<A>, never, Files> {
  const files = yield* Files
  const held = new Map<string, { readonly stat: Stat; readonly value: A | undefined }>()

  const load = Effect.fnUntraced(function* (name: string, stat: Stat) {
    const isRegular = stat.kind === "file" && !stat.isLink
    const text = isRegular
      ? yield* files.read(`${folder}/${name}`, maxBytes).pipe(Log.orElse("A file of a session could not be read.", ""))
      : ""
    const last = isWrittenInPlace ? held.get(name)?.value : undefined
    if (text === undefined) held.delete(name)
    else held.set(name, { stat, value: Result.getOrElse(decode(name, text), () => last) })
  })

  const scan = Effect.gen(function* () {
    const entries = (yield* files.list(folder).pipe(Log.orElse("A folder could not be listed.", []))).filter(
      ({ name }) => isFileName(name),
    )
    const present = new Set(entries.map(({ name }) => name))
    for (const name of held.keys()) if (!present.has(name)) held.delete(name)
    for (const entry of entries) {
      const before = held.get(entry.name)?.stat
      if (before?.mtimeMs !== entry.mtimeMs || before.size !== entry.size) yield* load(entry.name, entry)
    }
  })

  const touch = Effect.fnUntraced(function* (path: string) {
    const name = path.slice(folder.length + 1)
    if (path === folder) return yield* scan
    if (path !== `${folder}/${name}` || !isFileName(name)) return
    const stat = yield* files.stat(path).pipe(Log.orElse("A file of a session could not be checked.", undefined))
    if (stat === undefined) held.delete(name)
    else yield* load(name, stat)
  })

  const values = (): ReadonlyArray<A> =>
    Array.from(held.values(), ({ value }) => value).filter((value) => value !== undefined)

  return { folder, values, skipped: () => held.size - values().length, scan, touch }
})
