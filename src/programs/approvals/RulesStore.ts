/** The rules file on disk, and the import of Clorch's. */
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as ApprovalRules from "../../domain/approvals/ApprovalRules.ts"
import * as Clorch from "../../domain/approvals/Clorch.ts"
import * as RulesFile from "../../domain/approvals/RulesFile.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

export class ImportError extends Data.TaggedError("ImportError")<{ readonly place: string; readonly problem: string }> {
  override get message(): string {
    return `${this.place}: ${this.problem}`
  }
}

export const path: Effect.Effect<string, never, Environment> = Environment.useSync(
  ({ folders }) => `${folders.config}/rules.yaml`,
)

/** Clorch does not follow XDG_CONFIG_HOME. */
export const clorchPath: Effect.Effect<string, never, Environment> = Environment.useSync(
  ({ folders }) => `${folders.home}/.config/clorch/rules.yaml`,
)

const read = (file: string) => Files.use((files) => files.read(file, RulesFile.MAX_BYTES))

export const load: Effect.Effect<ApprovalRules.ApprovalRules, never, Environment | Files> = path.pipe(
  Effect.flatMap(read),
  Effect.match({
    onSuccess: (text) => RulesFile.parse(text ?? ""),
    onFailure: ({ reason }) => ({ _tag: "Broken", problem: { line: 1, text: `cannot be read: ${reason}` } }) as const,
  }),
)

/** What importing this file would do. It writes nothing. */
export const preview = Effect.fnUntraced(function* (from: string) {
  const source = yield* read(from)
  if (source === undefined)
    return yield* new ImportError({ place: from, problem: "does not exist. Name the file to import." })
  const converted = yield* Effect.mapError(
    Effect.fromResult(Clorch.convert(source)),
    ({ line, text }) => new ImportError({ place: `${from}:${line}`, problem: `${text}. Fix it, then import again.` }),
  )
  return { ...converted, from, to: yield* path }
})

/** Clorch's rules, if the user has some and has no rules file of ours yet. */
export const offer: Effect.Effect<Clorch.Offer | undefined, never, Environment | Files> = Effect.gen(function* () {
  if ((yield* Effect.flatMap(path, read)) !== undefined) return undefined
  const found = yield* preview(yield* clorchPath)
  return found.ruleCount > 0 ? found : undefined
}).pipe(Log.orElseQuietly("Clorch's rules are not offered.", undefined))

/** Never replaces a rules file. */
export const accept = Effect.fnUntraced(function* ({ to, text }: Clorch.Offer) {
  const isNew = yield* Files.use((files) => files.create(to, text))
  if (!isNew) return yield* new ImportError({ place: to, problem: "exists already. Move it away, then import again." })
})
