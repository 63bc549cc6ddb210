/** Keeps tokens in tool results from the model, and reports each one to the owner once. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as Text from "../../domain/base/Text.ts"
import type { Call } from "../../domain/claude/Protocol.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import type { Finding } from "../../domain/gate/Finding.ts"
import * as CutOutput from "../../domain/guard/CutOutput.ts"
import * as SeenTokens from "../../domain/guard/SeenTokens.ts"
import * as Placeholder from "../../domain/shield/Placeholder.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import * as ShieldMessages from "../../domain/shield/ShieldMessages.ts"
import { ByteFiles } from "../../services/ByteFiles.ts"
import { Environment } from "../../services/Environment.ts"
import { FileError, Files } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import * as CallEdits from "./CallEdits.ts"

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

/** Used where the target cannot be read, as in a shell command. Then any placeholder of this session counts. */
const wasShown = (digests: ReadonlyArray<string>): Effect.Effect<boolean, never, Session.Session> =>
  Effect.map(Session.read(SeenTokens.document), (seen) => digests.some((digest) => seen?.digests.includes(digest)))

/** Gives a finding for a call that would write a placeholder over the token that it stands for. */
export const overwriteFindings = Effect.fnUntraced(function* (
  call: Call,
): Effect.fn.Return<ReadonlyArray<Finding>, never, Environment | Files | Session.Session | Settings.Settings> {
  const decoded = ToolCall.decode(call)
  const edit = decoded._tag === "Edit" ? decoded : undefined
  const digests = Placeholder.digestsIn(decoded._tag === "Shell" ? decoded.command : (edit?.written ?? ""))
  if (digests.length === 0) return []
  const file = yield* CallEdits.target(call)
  const isLoss =
    edit === undefined || file === undefined
      ? yield* wasShown(digests)
      : yield* Files.use((files) => files.read(file)).pipe(
          Effect.map((current = "") => SeenTokens.isLostBy(edit, current)),
          Effect.catch((error) =>
            Effect.andThen(Effect.logInfo("An edited file could not be read.", error), wasShown(digests)),
          ),
        )
  return isLoss ? [SeenTokens.overwriteFinding(edit?.path ?? `sha256:${digests[0]}`, yield* Settings.language)] : []
})
