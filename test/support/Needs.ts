/** Skips the tests that this system cannot run, with the reason. */
import { TestRunner } from "vitest"

/** Set by a need that arises outside a test, as in `beforeAll`. It then applies to the rest of the file. */
export const file: { reason?: string } = {}

function skip(reason: string) {
  const test = TestRunner.getCurrentTest()
  if (test === undefined) file.reason = reason
  else test.context.skip(reason)
}

export function posix(what: string) {
  if (process.platform === "win32") skip(`needs a POSIX system: ${what}`)
}

export function linux(what: string) {
  if (process.platform !== "linux") skip(`needs Linux: ${what}`)
}
