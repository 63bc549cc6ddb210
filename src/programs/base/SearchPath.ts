/** The PATH, as a shell searches it. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

/** Relative entries are left out: they would find a repository's files. */
export const folders: Effect.Effect<ReadonlyArray<string>, never, Environment> = Environment.useSync(
  ({ variables: { PATH = "" }, platform }) =>
    PATH.split(platform === "windows" ? ";" : ":")
      .filter(Path.isAbsolute)
      .map(Path.normalise),
)

const existing = (path: string) =>
  Files.use((files) => Effect.map(files.stat(path), (stat) => (stat?.kind === "file" ? path : undefined)))

/** npm on Windows makes a `.cmd` file in place of a link. Only a shell can start that, so it is followed like a link. */
const behindShim = Effect.fnUntraced(function* (shim: string) {
  const text = yield* Files.use((files) => files.read(shim))
  const target = /"%(?:dp0%|~dp0)\\([^"]+)"\s+%\*/.exec(text ?? "")?.[1]
  return target === undefined ? undefined : yield* existing(Path.join(Path.parent(shim), target))
})

const findIn = Effect.fnUntraced(
  function* (folder: string, name: string) {
    if ((yield* Environment).platform !== "windows") return yield* existing(`${folder}/${name}`)
    return (yield* existing(`${folder}/${name}.exe`)) ?? (yield* behindShim(`${folder}/${name}.cmd`))
  },
  Log.orElseQuietly("A folder on the PATH could not be read.", undefined),
)

/** The first program of that name on the PATH, else in one of the `further` folders. */
export const find = Effect.fnUntraced(function* (name: string, further: ReadonlyArray<string> = []) {
  for (const folder of [...(yield* folders), ...further]) {
    const found = yield* findIn(folder, name)
    if (found !== undefined) return found
  }
  return undefined
})

/** What to start for a name. Node's own search is enough, except on Windows, where it misses what npm has installed. */
export const program = Effect.fnUntraced(function* (name: string) {
  return (yield* Environment).platform === "windows" ? ((yield* find(name)) ?? name) : name
})
