import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import * as Result from "effect/Result"
import { afterAll, assert, describe, it } from "vitest"
import * as Catalogue from "../../src/domain/gate/Catalogue.ts"
import * as CommandPattern from "../../src/domain/gate/CommandPattern.ts"
import type { Example } from "../../src/domain/gate/Rule.ts"
import { ROOT } from "../support/Sandbox.ts"
import * as Context from "./Context.ts"
import * as Pure from "./Pure.ts"

const gate = Context.make()
afterAll(gate.remove)

it("every rule has an id of its own", () =>
  assert.strictEqual(new Set(Catalogue.builtIn.map(({ id }) => id)).size, Catalogue.builtIn.length))

const mistakeIn = (line: string) =>
  Result.match(CommandPattern.validate(line), { onSuccess: () => "", onFailure: String })

it("every pattern that a condition uses is valid", () => {
  const folder = join(ROOT, "src/domain")
  const lines = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .flatMap((name) => [...readFileSync(join(folder, name), "utf8").matchAll(/\banyOf\(\s*(["`])([^]*?)\1/g)])
    .flatMap((call) => CommandPattern.lines(call[2]))
  assert.isNotEmpty(lines)
  assert.deepStrictEqual(lines.filter(mistakeIn), [])
})

it.each([
  ["fly | flyctl deploy", "without spaces"],
  ["fly deploy|", "empty one"],
  ["fly deploy||launch", "empty one"],
  ["--force", "Begin with"],
  ["ENV=prod make", "Begin with"],
  ["", "Begin with"],
  ["./deploy.sh prod", "without its folder"],
  ["fly.exe deploy", "without .exe"],
  ["fly deploy ! --build-only", "directly before"],
  ["fly deploy !-a|!-b", "only once"],
  ["fly (deploy|launch)", "regular expression"],
  ["^fly deploy", "regular expression"],
  ["make seed && make load", "shell operators"],
  ['make "seed"', "without quotes"],
  ["fly deploy|--now", "word of its own"],
  ["a".repeat(201), "Shorten"],
])("the pattern %s is reported", (line, advice) => assert.include(mistakeIn(line), advice))

describe.each(Catalogue.builtIn)("$id", ({ id, docs, advice, commands }) => {
  if (typeof commands === "string") it("is about every command", () => assert.strictEqual(commands, "*"))
  else
    it.each(commands)("$pattern is valid and agrees with its examples", async ({ pattern, matches, ignores }) => {
      assert.deepStrictEqual([CommandPattern.lines(pattern), mistakeIn(pattern)], [[pattern], ""])
      assert.notMatch(pattern, /^\S*[A-Z]/, "the program must be in lower case")
      const parsed = CommandPattern.parse(pattern)
      const isMatched = (example: Example, by = parsed) => {
        const [tool, line] = typeof example === "string" ? ["Bash", example] : example
        return Pure.evaluate(line, tool).scene.commands.some((command) => CommandPattern.matches(by, command))
      }
      assert.isTrue(isMatched(matches), "the pattern must match `matches`")
      assert.include(await gate.rulesOf(matches), id, "the rule must fire on `matches`")
      assert.strictEqual(ignores !== undefined, parsed.forbidden.length > 0, "`ignores` goes with a !word")
      if (ignores === undefined) return
      assert.isFalse(isMatched(ignores), "the pattern must not match `ignores`")
      assert.isTrue(isMatched(ignores, { ...parsed, forbidden: [] }), "`ignores` must depend on the !word")
      assert.notInclude(await gate.rulesOf(ignores), id, "the rule must not fire on `ignores`")
    })

  it("agrees with its own examples", async () => {
    assert.isNotEmpty(docs?.matches)
    assert.isNotEmpty(docs?.ignores)
    const firing = []
    for (const example of [...docs.matches, ...docs.ignores])
      if ((await gate.rulesOf(example)).includes(id)) firing.push(example)
    assert.deepStrictEqual(firing, docs.matches)
  })

  it("offers only replacements that pass the gate", async () => {
    for (const { replacement } of Object.values(advice))
      for (const [, command] of replacement.matchAll(/`([^`]+)`/g))
        assert.deepStrictEqual(await gate.rulesOf(command), [], command)
  })
})

it.each(["hook", "engine"])("the %s bundle has the patterns, but not their examples", (name) => {
  const bundle = readFileSync(join(ROOT, "plugin/dist", `${name}.cjs`), "utf8")
  assert.isTrue(bundle.includes("fly|flyctl deploy !--build-only"))
  assert.isFalse(bundle.includes("flyctl deploy -a shop"))
})
