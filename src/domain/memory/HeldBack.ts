/** A file that a sync changes neither on this machine nor in the repository. */
import * as Schema from "effect/Schema"

export const HeldBack = Schema.Struct({
  /** Relative to the memory folder. A folder covers everything in it, and an empty path covers the whole memory. */
  path: Schema.String,
  reason: Schema.Literals(["secret", "link", "size", "name", "clash", "case", "deletion", "error"]),
  /** The kind of secret and its line, the side that has the problem, or the system's error message. */
  detail: Schema.optionalKey(Schema.String),
})
export type HeldBack = typeof HeldBack.Type

export const byError = (path: string, detail: string): HeldBack => ({ path, reason: "error", detail })

export const covers = (held: HeldBack, path: string): boolean =>
  held.path === "" || `${path}/`.startsWith(`${held.path}/`)

const REASONS: Readonly<Record<HeldBack["reason"], string>> = {
  secret: "holds a secret",
  link: "is a link or not a regular file",
  size: "is larger than 1 MiB",
  name: "has a name that not every system allows",
  clash: "is a file on one side and a folder on the other",
  case: "has a name that this file system does not tell apart from another",
  deletion: "was deleted or emptied, along with most of the project's files",
  error: "cannot be read or written",
}

export const describe = ({ reason, detail }: HeldBack): string =>
  detail === undefined ? REASONS[reason] : `${REASONS[reason]} (${detail})`
