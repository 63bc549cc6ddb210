/** The rules file on disk, and the import of Clorch's. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import * as ApprovalRules from "../../domain/approvals/ApprovalRules.ts"
import * as Clorch from "../../domain/approvals/Clorch.ts"
import * as RulesFile from "../../domain/approvals/RulesFile.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

export class ImportError extends Data.TaggedError("ImportError")<{ readonly message: string }> {}

export const path: Effect.Effect<string, never, Environment> = Environment.useSync(
  ({ folders }) => `${folders.config}/rules.yaml`,
)

/** Clorch does not follow XDG_CONFIG_HOME. */
export const clorchPath: Effect.Effect<string, never, Environment> = Environment.useSync(
  ({ folders }) => `${folders.home}/.config/clorch/rules.yaml`,
)

const read = (file: string) => Files.use((files) => files.read(file, RulesFile.MAX_BYTES))

export const load: Effect.Effect<ApprovalRules.ApprovalRules, never, Environment | Files> = Effect.match(
  Effect.flatMap(path, read),
  {
    onSuccess: (text) => RulesFile.parse(text ?? ""),
    onFailure: ({ reason }): ApprovalRules.ApprovalRules => ({
      _tag: "Broken",
      problem: { line: 1, text: `cannot be read: ${reason}` },
    }),
  },
)

/** What importing this file would do. Writes nothing. */
export const preview = Effect.fnUntraced(function* (
  from: string,
): Effect.fn.Return<Clorch.Offer, ImportError, Environment | Files> {
  const source = yield* Effect.mapError(read(from), ({ message }) => new ImportError({ message }))
  if (source === undefined)
    return yield* new ImportError({ message: `${from} does not exist. Name the file to import.` })
  const converted = Clorch.convert(source)
  if (Result.isFailure(converted))
    return yield* new ImportError({
      message: `${ApprovalRules.cite(from, converted.failure)}. Mend it, then import again.`,
    })
  return { ...converted.success, from, to: yield* path }
})

/** Clorch's rules, for someone who has some and none of ours yet. */
export const offer: Effect.Effect<Clorch.Offer | undefined, never, Environment | Files> = Effect.gen(function* () {
  if ((yield* Effect.flatMap(path, read)) !== undefined) return undefined
  const found = yield* preview(yield* clorchPath)
  return found.ruleCount > 0 ? found : undefined
}).pipe(Log.orElseQuietly("Clorch's rules are not offered.", undefined))

/** Never replaces a rules file. */
export const accept = ({ to, text }: Clorch.Offer): Effect.Effect<void, ImportError, Files> =>
  Files.use((files) => files.create(to, text)).pipe(
    Effect.mapError(({ message }) => new ImportError({ message })),
    Effect.flatMap((isNew) =>
      isNew ? Effect.void : new ImportError({ message: `${to} exists already. Move it away, then import again.` }),
    ),
  )
