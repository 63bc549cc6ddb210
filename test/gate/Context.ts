/** The corpus's fixed context on a real repository, and a way to ask the gate in it. */
import * as Effect from "effect/Effect"
import * as ExplainInput from "../../src/domain/gate/ExplainInput.ts"
import * as Finding from "../../src/domain/gate/Finding.ts"
import type { Example } from "../../src/domain/gate/Rule.ts"
import * as Gate from "../../src/programs/gate/Gate.ts"
import * as Sandbox from "../support/Sandbox.ts"

export type Context = ReturnType<typeof make>

/** The caller calls `remove`. The home lies in the temporary folder, and must count as a home all the same. */
export function make() {
  const box = Sandbox.make({ keep: true })
  box.write(".gitignore", ".env\nnode_modules\ndist\n")
  box.write("package.json", '{ "name": "app", "version": "1.4.0" }\n')
  for (const file of [".env.example", "src/index.ts", "dist/index.js", "node_modules/a/index.js"]) box.write(file, "\n")
  box.write(".env", "PORT=3000\nAPI_KEY=not-a-real-one\n")
  box.git("add", ".gitignore", "package.json", ".env.example", "src")
  box.git("commit", "-m", "Add the app")

  const request = (example: Example) => {
    const [tool, text] = typeof example === "string" ? ["Bash", example] : example
    return ExplainInput.request(tool, text, box.project, box.project)
  }
  const judge = (tool: string, input: unknown) =>
    Effect.runPromise(
      Effect.provide(Gate.findings({ tool, input, cwd: box.project, project: box.project }), box.layer()),
    )
  const findings = (example: Example) => judge(request(example).tool, request(example).input)
  const forecast = (example: Example) => Effect.runPromise(Effect.provide(Gate.forecast(request(example)), box.layer()))
  const classOf = async (example: Example) => Finding.gravest(await findings(example))
  const rulesOf = async (example: Example) => (await findings(example)).map(({ rule }) => rule)
  return { ...box, judge, findings, forecast, classOf, rulesOf }
}
