/** Claude Code's own list of the folders in which it has run. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Json from "../../domain/base/Json.ts"
import * as Path from "../../domain/base/Path.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

const MAX_BYTES = 64 * 1024 * 1024

export interface KnownProject {
  readonly folder: string
  /** When its last session started, or 0. */
  readonly at: number
}

export const all: Effect.Effect<ReadonlyArray<KnownProject>, never, Environment | Files> = Effect.gen(function* () {
  const { folders, variables } = yield* Environment
  const file = `${variables.CLAUDE_CONFIG_DIR ? folders.claude : folders.home}/.claude.json`
  const text = yield* Files.use((files) => files.read(file, MAX_BYTES))
  const projects = Json.at(Result.getOrUndefined(Json.parse(text ?? "")), ["projects"])
  return Object.entries(Predicate.isObject(projects) ? projects : {}).flatMap(([folder, project]) => {
    const at = Json.at(project, ["lastStartTime"])
    return Path.isAbsolute(folder) ? [{ folder: Path.normalise(folder), at: typeof at === "number" ? at : 0 }] : []
  })
}).pipe(Log.orElseQuietly("Claude Code's list of projects could not be read.", []))
