/** Runs before every test file. */
import { beforeEach } from "vitest"
import * as Needs from "./Needs.ts"

beforeEach(({ skip }) => {
  if (Needs.file.reason !== undefined) skip(Needs.file.reason)
})
