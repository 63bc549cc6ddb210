/** The one place where wrappers are looked through. */
import type * as Inner from "./Inner.ts"
import * as Local from "./Local.ts"
import * as Remote from "./Remote.ts"

export const innersOf: Inner.Wrapper = (command, context) =>
  (Local.wrapper(command.program) ?? Remote.wrapper(command.program))?.(command, context) ?? []
