/** Files over `$.fs`. It has no append, chmod or owner, so small POSIX programs fill in for those. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Port } from "../../../plugin/contract/Port.ts"
import * as Path from "../../domain/host/Path.ts"
import * as Text from "../../domain/text/Text.ts"
import { Environment } from "../Environment.ts"
import { FileError, Files, READ_LIMIT } from "../Files.ts"

const MISSING = /\b(ENOENT|ENOTDIR)\b/

/** One process for both, since each keeps the host busy. */
const MAKE_PRIVATE = 'test -O "$1" && exec chmod go-rwx "$1"'

const attempt = <A>(path: string, run: () => Promise<A>): Effect.Effect<A, FileError> =>
  Effect.tryPromise({
    try: run,
    catch: (error) => new FileError({ path, reason: String(error).replace(/^.*failed: /s, "") }),
  })

const unlessMissing = <A>(path: string, run: () => Promise<A>): Effect.Effect<A | undefined, FileError> =>
  Effect.catch(attempt(path, run), (error) => (MISSING.test(error.reason) ? Effect.undefined : error))

const make = (port: Port, isPosix: boolean): Files["Service"] => {
  const secured = new Set<string>()
  const stat = (path: string) => unlessMissing(path, () => port.stat(path, false))
  const create = (path: string, text: string) => attempt(path, async () => (await port.write(path, text, 0)).isSet)

  // Detached, because the host aborts a hook's processes on Esc, and that very Esc may call for a receipt.
  const runDetached: Port["run"] = (argv, init) =>
    new Promise((resolve) => port.after(0, () => resolve(port.run(argv, init))))

  const insist = (path: string, reason: string, argv: ReadonlyArray<string>, stdin = "") =>
    Effect.flatMap(
      attempt(path, () => runDetached(argv, { stdin, timeoutMs: 5000 })),
      ({ exitCode, stdout, stderr }) =>
        exitCode === 0 ? Effect.succeed(stdout) : new FileError({ path, reason: stderr.trim() || reason }),
    )

  const readBytes = (path: string, offset: number, length: number) =>
    Effect.map(
      unlessMissing(path, () => port.readBase64(path, offset, length)),
      (base64 = "") => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
    )

  const read = Effect.fnUntraced(function* (path: string, limit: number = READ_LIMIT) {
    const text = yield* unlessMissing(path, () => port.read(path))
    if (text !== undefined && Text.exceeds(text, limit))
      return yield* new FileError({ path, reason: `is larger than ${limit} bytes` })
    return Text.mayBeUtf16(text ?? "") ? Text.decode(yield* readBytes(path, 0, limit)) : text
  })

  const appendWithTee = Effect.fnUntraced(function* (path: string, text: string) {
    yield* create(path, "").pipe(Effect.ignore)
    const regular = yield* insist(path, "cannot be examined", ["find", path, "-prune", "-type", "f", "-links", "1"])
    if (regular === "") return yield* new FileError({ path, reason: "is not a regular file with one link" })
    yield* insist(path, "belongs to another user", ["chmod", "600", path])
    yield* insist(path, "cannot be written", ["tee", "-a", path], text)
  })

  const appendByVersion = Effect.fnUntraced(function* (path: string, text: string) {
    for (let isSet = false; !isSet;) {
      const version = (yield* stat(path))?.version ?? 0
      const before = (yield* read(path)) ?? ""
      isSet = (yield* attempt(path, () => port.write(path, before + text, version))).isSet
    }
  })

  const secure = Effect.fnUntraced(function* (folder: string) {
    const found = yield* stat(folder)
    if (found?.isLink) return yield* new FileError({ path: folder, reason: "is a symbolic link" })
    // The write that follows makes a missing folder, 0700.
    if (found === undefined) secured.add(folder)
    if (!isPosix || secured.has(folder)) return
    yield* insist(folder, "belongs to another user", ["sh", "-c", MAKE_PRIVATE, "sh", folder])
    secured.add(folder)
  })

  return {
    read,
    readBytes,
    stat,
    create,
    secure,
    realPath: (path) =>
      Effect.map(
        unlessMissing(path, () => port.stat(path, true)),
        (found) => found?.realPath && Path.normalise(found.realPath),
      ),
    list: (folder) =>
      Effect.map(
        unlessMissing(folder, () => port.list(folder)),
        (entries) => entries ?? [],
      ),
    append: isPosix ? appendWithTee : appendByVersion,
    rename: (from, to) => attempt(to, () => port.rename(from, to)),
    remove: (path) => Effect.asVoid(unlessMissing(path, () => port.remove(path))),
  }
}

export const layer = (port: Port): Layer.Layer<Files, never, Environment> =>
  Layer.effect(
    Files,
    Environment.useSync(({ platform }) => make(port, platform !== "windows")),
  )
