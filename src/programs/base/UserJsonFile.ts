/** A JSON file that the user keeps. Unlike our state it may be a link, and it keeps its mode. */
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as Json from "../../domain/base/Json.ts"
import * as Text from "../../domain/base/Text.ts"
import { FileError, Files, replace, temporaryName } from "../../services/Files.ts"
import * as Lock from "../../services/Lock.ts"
import * as Log from "../../services/Log.ts"

export interface UserJsonFile {
  readonly path: string
  /** Empty if there is no such file. */
  readonly text: string
  readonly values: Json.JsonObject
}

const refusal = (path: string, cause: string): FileError =>
  new FileError({ path, reason: `${cause}. It was left as it is: fix it and try again.` })

/** Fails on a file that could not be written back whole. */
export const open = Effect.fnUntraced(function* (path: string): Effect.fn.Return<UserJsonFile, FileError, Files> {
  const files = yield* Files
  const body = (yield* files.read(path)) ?? ""
  // A byte order mark must be written back, so that a change touches nothing but its own entry.
  const text = getBOMEncoding(yield* files.readBytes(path, 0, 3)) === null ? body : `\ufeff${body}`
  const stat = yield* files.stat(path)
  if (stat?.kind === "other") return yield* refusal(path, "is a link that leads nowhere")
  if (text.includes("\ufffd") && Text.byteLength(text) !== stat?.size) return yield* refusal(path, "is not UTF-8")
  const parsed = Json.parseHandWritten(text)
  if (Result.isFailure(parsed)) return yield* refusal(path, `is not valid JSON (${parsed.failure})`)
  return { path, text, values: parsed.success }
})

/** In one step, and through a link to the file behind it. Fails if the file has changed since it was opened. */
export const save = Effect.fnUntraced(function* (
  file: Pick<UserJsonFile, "path" | "text">,
  text: string,
): Effect.fn.Return<void, FileError, Files> {
  if (text === file.text) return
  const files = yield* Files
  const real = yield* files.realPath(file.path)
  if (real === undefined) return yield* replace(file.path, text)
  const temporary = yield* temporaryName(real)
  yield* files.createLike(temporary, text, real).pipe(
    // An editor or Claude Code takes no lock of ours.
    Effect.andThen(open(real)),
    Effect.filterOrFail(
      (now) => now.text === file.text,
      () => new FileError({ path: file.path, reason: "was changed by another program just now. Try again." }),
    ),
    Effect.andThen(files.rename(temporary, real)),
    Effect.onError(() => files.remove(temporary).pipe(Log.ignore("A temporary copy could not be removed."))),
  )
})

/** Keeps watchdeck's other processes from changing the file, by whichever link they reach it. */
export const locked = Effect.fnUntraced(function* <A, E, R>(
  path: string,
  work: Effect.Effect<A, E, R>,
): Effect.fn.Return<A, E | FileError, R | Files> {
  const real = yield* Files.use((files) => files.realPath(path))
  return yield* Lock.during(`${real ?? path}.watchdeck-lock`, work)
})

/** Reads, changes and saves the file, and loses no change that another process makes at the same time. */
export const update = (path: string, change: (file: UserJsonFile) => string): Effect.Effect<void, FileError, Files> =>
  locked(
    path,
    Effect.flatMap(open(path), (file) => save(file, change(file))),
  )
