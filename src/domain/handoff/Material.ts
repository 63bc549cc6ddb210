import * as Schema from "effect/Schema"

/** What a brief is made from, masked. The CLI gathers it, and the engine receives it as JSON. */
export const Material = Schema.Struct({
  head: Schema.NullOr(Schema.String),
  /** Markdown. */
  facts: Schema.String,
  /** Empty if the session has no conversation yet. */
  excerpt: Schema.String,
})
export type Material = typeof Material.Type

/** The session that a brief is written for. */
export interface Subject {
  readonly session: string
  readonly project: string
  readonly cwd: string
  readonly transcript: string | undefined
  readonly terminal: string | null
}

/** As flags of the CLI's internal commands. With `=`, no value can be taken for a flag. */
export const toFlags = (subject: Subject): ReadonlyArray<string> =>
  Object.entries(subject).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : []))

export const without = ({ cwd, transcript }: Subject, cause: string): Material => ({
  head: null,
  facts: `## Facts\nThey could not be gathered: ${cause}. The session ran in ${cwd}, and its transcript is ${transcript ?? "not kept"}`,
  excerpt: "",
})
