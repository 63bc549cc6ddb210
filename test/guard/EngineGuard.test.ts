import { assert, it } from "@effect/vitest"
import { Effect } from "effect"
import * as Shield from "../../src/domain/shield/Shield.ts"
import * as EngineGuard from "../../src/programs/guard/EngineGuard.ts"
import * as Snapshots from "../../src/programs/snapshots/Snapshots.ts"
import * as World from "../../src/services/test/World.ts"

it.effect("a call whose content was changed in the host's dialog is judged again", () => {
  const file_path = `${World.PROJECT}/deploy.txt`
  const text = `token=ghp_${"aB3dE6".repeat(6)}`
  const write = (content: string) => ({ id: "1", tool: "Write", input: { file_path, content }, agent: undefined })
  return Effect.gen(function* () {
    const { check, hold } = yield* EngineGuard.EngineGuard
    assert.strictEqual((yield* check(write(text)))._tag, "Continue")
    assert.deepStrictEqual(yield* hold(write(text)), { _tag: "Run" })
    yield* check(write(text))
    assert.include((yield* hold(write(Shield.redactJson(text, "en").value))).reason, "placeholder")
  }).pipe(Effect.provide([EngineGuard.layer, Snapshots.layerNone, World.make({ files: { [file_path]: text } }).layer]))
})
