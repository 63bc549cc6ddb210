import { randomBytes } from "node:crypto"
import { assert, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Request from "../../src/domain/sessions/Request.ts"
import * as Perform from "../../src/programs/deck/Perform.ts"
import * as Sandbox from "../support/Sandbox.ts"
import { request } from "./Scene.ts"

it("compares a Write only with a readable file, and only where no mask could hide a change", async () => {
  const box = Sandbox.make()
  const token = `ghp_${randomBytes(18).toString("hex")}`
  box.write("secret", token)
  box.write("large", "x".repeat(Request.MAX_INPUT_BYTES + 1))
  const read = (file_path: string, content = "new") => {
    const asked = request("api", "", {
      ...Request.content({ tool: "Write", input: { file_path, content } }, "en"),
      cwd: box.project,
    })
    return Effect.runPromise(Effect.provide(Perform.readReplaced(asked), box.layer()))
  }
  assert.strictEqual(await read("README.md"), "# project\n")
  assert.strictEqual(await read("~/project/README.md"), "# project\n")
  assert.isUndefined(await read("README.md", token))
  for (const file of ["missing", "secret", "large", ".git"]) assert.isUndefined(await read(file))
})
