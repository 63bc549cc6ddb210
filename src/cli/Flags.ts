/** The flags that several commands take. */
import * as Flag from "effect/cli/Flag"

/** A flag without a value, which is off unless given. */
export const toggle = (name: string, description: string): Flag.Flag<boolean> =>
  Flag.Boolean(name).pipe(Flag.withDescription(description), Flag.withDefault(false))

export const json = toggle("json", "Print JSON")

export const dryRun = toggle("dry-run", "List the changes and make none")
