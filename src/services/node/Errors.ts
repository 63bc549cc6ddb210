/** What Node's system errors mean. */
import * as Predicate from "effect/Predicate"
import { ProcessError } from "../Processes.ts"

export const hasCode = (error: unknown, ...codes: ReadonlyArray<string>): boolean =>
  Predicate.hasProperty(error, "code") && codes.includes(String(error.code))

/** Node reports ENOENT both for a missing program and for a missing working directory. */
export const failedStart = (program: string, cwd: string | undefined, error: unknown): ProcessError => {
  if (!hasCode(error, "ENOENT")) return new ProcessError({ program, reason: "could not run" })
  const isFolderGone = cwd !== undefined && !process.getBuiltinModule("node:fs").existsSync(cwd)
  return new ProcessError({ program, reason: isFolderGone ? "has no folder to run in" : "is not installed" })
}

/** Node words its errors as `ENOSPC: no space left on device, write`. */
export const reasonOf = (error: unknown): string => {
  if (hasCode(error, "ELOOP")) return "is a symbolic link"
  return error instanceof Error ? error.message.replace(/^\w+: ([^,]+),.*/s, "$1") : "failed"
}
