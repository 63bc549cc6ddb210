/** Files in a map. A folder exists while something lies in it, and there are no links. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import { FileError, Files, READ_LIMIT, type Stat } from "../Files.ts"

export type Disk = Map<string, { readonly text: string; readonly mtimeMs: number }>

export const layer = (disk: Disk): Layer.Layer<Files> => {
  const below = (folder: string): ReadonlyArray<string> =>
    [...disk.keys()].filter((path) => path !== folder && Path.isWithin(folder, path))

  const stat = (path: string): Stat | undefined => {
    const file = disk.get(path)
    if (file !== undefined)
      return { kind: "file", isLink: false, size: Text.byteLength(file.text), mtimeMs: file.mtimeMs }
    return below(path).length > 0 ? { kind: "dir", isLink: false, size: 0, mtimeMs: 0 } : undefined
  }

  const put = (path: string, text: () => string) =>
    Effect.map(Clock.currentTimeMillis, (mtimeMs) => void disk.set(path, { text: text(), mtimeMs }))

  return Layer.succeed(Files, {
    read: (path, limit = READ_LIMIT) =>
      Effect.suspend(() =>
        (stat(path)?.size ?? 0) > limit
          ? new FileError({ path, reason: `is larger than ${limit} bytes` })
          : Effect.succeed(disk.get(path)?.text.replace(/^\uFEFF/, "")),
      ),
    readBytes: (path, offset, length) =>
      Effect.sync(() => new TextEncoder().encode(disk.get(path)?.text).slice(offset, offset + length)),
    stat: (path) => Effect.sync(() => stat(path)),
    realPath: (path) => Effect.sync(() => stat(Path.normalise(path)) && Path.normalise(path)),
    readLink: (path) => new FileError({ path, reason: "is not a link" }),
    list: (folder) =>
      Effect.sync(() =>
        [...new Set(below(folder).map((path) => path.slice(folder.length + 1).split("/")[0] ?? ""))].flatMap((name) => {
          const found = stat(`${folder}/${name}`)
          return found === undefined ? [] : [{ ...found, name }]
        }),
      ),
    create: (path, text) =>
      Effect.map(Clock.currentTimeMillis, (mtimeMs) => !disk.has(path) && disk.set(path, { text, mtimeMs }).has(path)),
    createLike: (path, text) => put(path, () => text),
    append: (path, text) => put(path, () => (disk.get(path)?.text ?? "") + text),
    rename: (from, to) =>
      Effect.suspend(() => {
        const file = disk.get(from)
        if (file === undefined) return new FileError({ path: from, reason: "no such file or directory" })
        disk.delete(from)
        disk.set(to, file)
        return Effect.void
      }),
    remove: (path) => Effect.sync(() => void disk.delete(path)),
    secure: () => Effect.void,
  })
}
