/** JSON on stdout often goes straight to a terminal, so it holds nothing that a terminal acts on or hides. */
import { readdirSync, readFileSync } from "node:fs"
import { assert, it } from "vitest"
import * as Stored from "../../src/domain/base/Stored.ts"
import * as Text from "../../src/domain/base/Text.ts"
import * as Beacon from "../../src/domain/sessions/Beacon.ts"
import * as Scene from "../deck/Scene.ts"
import * as Sandbox from "../support/Sandbox.ts"

const HIDDEN = /(?!\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/u
const TEXT = "größe-日本\x7f\x9b2J\u202e\u2066\u200b\u2028\u00ad\u{e0041}-end"

it("escapes every hidden character, in keys too, and loses none", () => {
  const all = Array.from({ length: 0x110000 }, (_, code) => String.fromCodePoint(code)).join("")
  const json = Text.toJson({ [TEXT]: all }, 2)
  assert.isFalse(HIDDEN.test(json))
  assert.isTrue(JSON.parse(json)[TEXT] === all)
  assert.strictEqual(Text.toJson(["é日😀\\\u202e"]), '["é日😀\\\\\\u202e"]')
})

it.each([
  [["ls", "--json"], ""],
  [["explain", "--json", "--", `echo '${TEXT}'`], ""],
  [["explain", "--batch"], `${JSON.stringify({ command: `echo '${TEXT}'` })}\n`],
  [["config", "list", "--json"], ""],
])("%j prints hidden characters as escapes", (args, input) => {
  const box = Sandbox.make()
  box.configure({ soRoot: `/${TEXT}` })
  const beacon = Scene.row("one", { cwd: `/${TEXT}`, updatedAt: Date.now() })
  box.write(`${box.state}/${Beacon.document.path("one")}`, Stored.encode(beacon))
  const { stdout } = box.cli(args, { input })
  assert.notMatch(stdout, HIDDEN)
  assert.include(JSON.stringify(JSON.parse(stdout)), TEXT)
  assert.include(stdout, "größe-日本")
})

it("no command makes its JSON by itself", () => {
  const folder = `${Sandbox.ROOT}/src/cli`
  const printsJson = (name: string) =>
    /(print|write)\([^\n]*JSON\.stringify/.test(readFileSync(`${folder}/${name}`, "utf8"))
  assert.deepStrictEqual(readdirSync(folder).filter(printsJson), [])
})
