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

/** The first file of that name on the PATH, else in one of the `further` folders. */
export const find = Effect.fnUntraced(function* (name: string, further: ReadonlyArray<string> = []) {
  const files = yield* Files
  const file = (yield* Environment).platform === "windows" ? `${name}.exe` : name
  for (const folder of [...(yield* folders), ...further]) {
    const stat = yield* files
      .stat(`${folder}/${file}`)
      .pipe(Log.orElseQuietly("A folder on the PATH could not be read.", undefined))
    if (stat?.kind === "file") return `${folder}/${file}`
  }
  return undefined
})
