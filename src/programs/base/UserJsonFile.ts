/** A JSON file that the user keeps. Unlike our state it may be a link, and it keeps its mode. */
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js"
import * as Effect from "effect/Effect"
import * as Random from "effect/Random"
import * as Result from "effect/Result"
import * as Json from "../../domain/base/Json.ts"
import * as Text from "../../domain/base/Text.ts"
import { FileError, Files, replace } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import { type Argv, Processes } from "../../services/Processes.ts"
import { output } from "../../services/Processes.ts"

export interface UserJsonFile {
  readonly path: string
  /** Empty if there is no such file. */
  readonly text: string
  readonly values: Json.JsonObject
}

const refusal = (path: string, cause: string): FileError =>
  new FileError({ path, reason: `${cause}. It was left as it is: mend it and try again.` })

/** Fails on a file that could not be written back whole. */
export const open = Effect.fnUntraced(function* (path: string): Effect.fn.Return<UserJsonFile, FileError, Files> {
  const files = yield* Files
  const body = (yield* files.read(path)) ?? ""
  // The mark must be written back, so that a change touches nothing but its own entry.
  const text = getBOMEncoding(yield* files.readBytes(path, 0, 3)) === null ? body : `\ufeff${body}`
  const stat = yield* files.stat(path)
  if (stat?.kind === "other") return yield* refusal(path, "is a link that leads nowhere")
  if (text.includes("\ufffd") && Text.byteLength(text) !== stat?.size) return yield* refusal(path, "is not UTF-8")
  const parsed = Json.parseHandWritten(text)
  if (Result.isFailure(parsed)) return yield* refusal(path, `is not valid JSON (${parsed.failure})`)
  return { path, text, values: parsed.success }
})

/** The new text goes into a copy of the file, which has its mode and owner, and the copy then takes its place. */
const replaceWithCopy = Effect.fnUntraced(function* (path: string, text: string) {
  const files = yield* Files
  const copy = `${path}.${Math.abs(yield* Random.nextInt).toString(36)}.tmp`
  const insist = (argv: Argv, stdin = "") =>
    Effect.catchTag(
      output(argv, { stdin }),
      "ExitError",
      ({ reason }) => new FileError({ path, reason: `cannot be written (${reason.replace(/^.*: /s, "")})` }),
    )
  yield* insist(["cp", "-p", path, copy]).pipe(
    Effect.andThen(insist(["tee", copy], text)),
    Effect.andThen(files.rename(copy, path)),
    Effect.onError(() => files.remove(copy).pipe(Log.ignore("A temporary copy stays."))),
  )
})

/** In one step, and through a link to the file behind it. Unchanged text is not written. */
export const save = Effect.fnUntraced(function* (
  file: Pick<UserJsonFile, "path" | "text">,
  text: string,
): Effect.fn.Return<void, FileError, Files | Processes> {
  if (text === file.text) return
  const real = yield* Files.use((files) => files.realPath(file.path))
  if (real === undefined) return yield* replace(file.path, text)
  yield* Effect.catchTag(replaceWithCopy(real, text), "ProcessError", (error) =>
    // A system without these programs has no modes to keep.
    error.reason === "is not installed" ? replace(real, text) : new FileError({ path: real, reason: error.message }),
  )
})
