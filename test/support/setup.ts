/** Runs before every test file. */
import { flushCompileCache } from "node:module"
import { afterAll, beforeEach } from "vitest"
import * as Needs from "./Needs.ts"

// The source is written for CommonJS bundles, which have this name.
globalThis.__filename = import.meta.filename

beforeEach(({ skip }) => {
  if (Needs.file.reason !== undefined) skip(Needs.file.reason)
})

// Node saves compiled code as it exits, but a worker is ended by a signal.
afterAll(() => flushCompileCache())
