import * as Effect from "effect/Effect"
import { assert, it, onTestFinished } from "vitest"
import * as ExplainInput from "../../src/domain/gate/ExplainInput.ts"
import * as Finding from "../../src/domain/gate/Finding.ts"
import * as Profile from "../../src/domain/gate/Profile.ts"
import * as CommandLine from "../../src/domain/shell/CommandLine.ts"
import * as Gate from "../../src/programs/gate/Gate.ts"
import { TimeLimit } from "../../src/services/TimeLimit.ts"
import * as Context from "./Context.ts"
import * as Pure from "./Pure.ts"

const actions = (command: unknown) =>
  Profile.ALL.map((profile) => Finding.strictest(Pure.evaluate(command).findings, profile))
const reason = (command: unknown) => Pure.evaluate(command).findings[0]?.reason
const ALWAYS_REFUSED = ["refuse", "refuse", "refuse"]
const nest = (depth: number, open: string, inner: string, close: string) =>
  open.repeat(depth) + inner + close.repeat(depth)

it("a line that does not parse runs with a warning only under relaxed, and says why", () => {
  assert.deepStrictEqual(actions('echo "open'), ["warn", "refuse", "refuse"])
  assert.match(reason('echo "open'), /does not parse.*unterminated double quote/)
  assert.match(reason("bash -c 'if true'"), /does not parse/)
})

it.each(["git push origin main; if", "cat .env; ("])("%s does not parse and is refused under every profile", (line) =>
  assert.deepStrictEqual(actions(line), ALWAYS_REFUSED),
)

it("a call without command text is refused", () => assert.deepStrictEqual(actions(42), ALWAYS_REFUSED))

it("a line past the length limit is refused, and one at it is read to its end", () => {
  const line = "; npm publish".padStart(CommandLine.MAX_LENGTH, "x")
  assert.deepStrictEqual(actions(line), ["confirm", "confirm", "confirm"])
  assert.deepStrictEqual(actions(`x${line}`), ALWAYS_REFUSED)
  assert.match(reason(`x${line}`), /longer than 4 MB/)
})

it.each([
  ["echo $(", ")"],
  ["( ", " )"],
  ["{ ", "; }"],
  ["sudo ", ""],
  ["eval ", ""],
  ["if a; then ", "; fi"],
])("%s is read 64 deep and refused beyond", (open, close) => {
  assert.deepStrictEqual(actions(nest(64, open, "npm publish", close)), ["confirm", "confirm", "confirm"])
  for (const depth of [65, 300]) assert.deepStrictEqual(actions(nest(depth, open, "ls", close)), ALWAYS_REFUSED)
  assert.match(reason(nest(65, open, "ls", close)), /64 levels/)
})

it.each(["EOF", "'EOF'"])("a harmless 200 KB heredoc with the delimiter %s runs", (delimiter) => {
  const body = "don't run git push --force in $HOME\n".repeat(6000)
  assert.deepStrictEqual(Pure.evaluate(`cat > notes.md <<${delimiter}\n${body}EOF`).findings, [])
})

it.each([
  ["a variable that doubles", `x=ab; ${"x=$x$x; ".repeat(60)}`],
  [
    "functions that double",
    `f0() { :; }; ${Array.from({ length: 30 }, (_, n) => `f${n + 1}() { f${n}; f${n}; }; `).join("")}f30`,
  ],
  ["substitutions that are read twice", nest(30, 'eval "$(', "a", ')"')],
])("%s cannot hang the gate", (_, line) => assert.deepStrictEqual(actions(line), ALWAYS_REFUSED))

it(
  "more commands than a hook has time to judge are refused",
  () => assert.match(reason(":\n".repeat(CommandLine.MAX_COMMANDS + 1)), /over 500,000 commands/),
  60_000,
)

it("many variables before many commands cannot hang the gate", () => {
  const variables = Array.from({ length: 20_000 }, (_, n) => `V${n}=1`).join(" ")
  assert.deepStrictEqual(actions(`export ${variables}; ${"ls; ".repeat(20_000)}`), ALWAYS_REFUSED)
})

it("the engine's time limit is left out only for a short command without expansions or scripts", async () => {
  const box = Context.make()
  onTestFinished(box.remove)
  box.write(`${box.project}/task.sh`, "echo done\n")
  const rulesWithNoTime = async (line: string) => {
    const found = Gate.findings(ExplainInput.request("Bash", line, box.project, box.project)).pipe(
      Effect.provideService(TimeLimit, () => undefined),
      Effect.provide(box.layer()),
    )
    return (await Effect.runPromise(found)).map(({ rule }) => rule)
  }
  assert.deepStrictEqual(await rulesWithNoTime("echo done"), [])
  for (const line of ["echo done; ".repeat(200), "sh task.sh", "rm f{1..9999}", 'eval "$a$a"'])
    assert.deepStrictEqual(await rulesWithNoTime(line), ["gate.limit"], line)
})
