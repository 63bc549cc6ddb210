/** Keeps tokens in tool results from the model, and reports each one to the owner once. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import * as CutOutput from "../../domain/guard/CutOutput.ts"
import * as SeenTokens from "../../domain/guard/SeenTokens.ts"
import type * as Placeholder from "../../domain/shield/Placeholder.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as ShieldMessages from "../../domain/shield/ShieldMessages.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import { Environment } from "../../services/Environment.ts"
import { FileError, Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"

const MOST_TOASTS = 10

type Services = Settings.Settings | Session.Session | SessionUi

const report = Effect.fnUntraced(function* (
  removed: ReadonlyArray<Placeholder.Removed>,
  message: typeof ShieldMessages.rotate,
) {
  const { toast } = yield* SessionUi
  const language = yield* Settings.language
  const fresh = yield* Session.modify(SeenTokens.document, (seen) => SeenTokens.add(seen, removed))
  for (const { kind, digest } of fresh.slice(0, MOST_TOASTS)) yield* toast(message[language](kind, digest))
  if (fresh.length > MOST_TOASTS) yield* toast(ShieldMessages.more[language](fresh.length - MOST_TOASTS))
})

/** Longer than a preview, with room for the white space that the host strips before it. */
const START_BYTES = 16 * 1024

/** Masks a file under `tool-results/` in place, and gives its start. Every byte outside a token stays as it was. */
const maskSavedFile = Effect.fnUntraced(
  function* (name: string) {
    const files = yield* ByteFiles
    const path = Path.join((yield* Environment).folders.claude, "projects", name)
    const before = yield* files.read(path)
    if (before === undefined) return []
    const latin1 = Buffer.from(before.buffer, before.byteOffset, before.length).toString("latin1")
    const { value, removed } = Shield.redactBytes(latin1, yield* Settings.language)
    const after = removed.length === 0 ? before : Buffer.from(value, "latin1")
    if (removed.length > 0) {
      yield* report(removed, ShieldMessages.rotate)
      if (!(yield* files.swap(path, before, after)))
        return yield* new FileError({ path, reason: "is still being written" })
    }
    return [{ name, start: Text.decode(after.subarray(0, START_BYTES)), hadTokens: removed.length > 0 }]
  },
  Effect.catch(
    Effect.fnUntraced(function* (error: FileError) {
      yield* Effect.logWarning("A saved result was not masked.", error)
      yield* (yield* SessionUi).toast((yield* Settings.say(ShieldMessages.staysOnDisk))(error.message))
      return []
    }),
  ),
)

/** The result with placeholders, or nothing if it is unchanged. A copy that the host has saved is masked too. */
export const result = Effect.fnUntraced(function* (
  json: unknown,
): Effect.fn.Return<unknown, never, Services | Environment | ByteFiles> {
  const language = yield* Settings.language
  const saved = (yield* Effect.forEach(new Set(CutOutput.savedFiles(json)), maskSavedFile)).flat()
  const starts = new Map(saved.map(({ name, start }) => [name, start]))
  const { value, removed, isChanged } = CutOutput.redact(json, starts, language)
  if (removed.length > 0) yield* report(removed, ShieldMessages.rotate)
  if (isChanged) return value
  return saved.some(({ hadTokens }) => hadTokens) ? CutOutput.withNote(json, language) : undefined
})

/** Tells the owner about the tokens in a result that cannot be replaced. */
export const reportLeak = Effect.fnUntraced(function* (json: unknown): Effect.fn.Return<void, never, Services> {
  const { removed } = Shield.redactJson(json, "en")
  if (removed.length > 0) yield* report(removed, ShieldMessages.leaked)
})

/** The shield does not mask pictures and PDFs, and the host attaches no text under such a name. */
const MEDIA = /\.(?:png|jpe?g|gif|webp|pdf)$/i
/** A notebook's file has the text of its cells in pieces, which the shield would not recognise. */
const NOTEBOOK = /\.ipynb$/i

/** Whether a mentioned file may reach the model as it is. A missing file may, since nothing is attached then. */
export const mayAttach = Effect.fnUntraced(
  function* (path: string) {
    const text = MEDIA.test(path) ? undefined : yield* Files.use((files) => files.read(path))
    // The host also decodes UTF-16 that has no byte order mark. Here, such a text has a zero beside each letter.
    return text === undefined || (!NOTEBOOK.test(path) && CutOutput.isClean(text.replaceAll("\0", "")))
  },
  Log.orElse("A mentioned file was not attached, because it could not be checked.", false),
)
