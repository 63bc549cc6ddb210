/** What the gate looks up, and when it does not. */
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { assert, describe, it, onTestFinished } from "vitest"
import * as ExplainInput from "../../src/domain/gate/ExplainInput.ts"
import * as Explain from "../../src/programs/gate/Explain.ts"
import * as World from "../../src/services/test/World.ts"
import { fill } from "../fixtures/corpus/tokens.mjs"
import * as Context from "./Context.ts"

const setUp = () => {
  const gate = Context.make()
  onTestFinished(gate.remove)
  return gate
}

it.each(["ls -la | head", "git status && git diff", "cat src/a.ts", "grep -rn TODO src", "npm install"])(
  "%s measures nothing",
  async (line) => {
    const request = ExplainInput.request("Bash", line, World.PROJECT, World.PROJECT)
    const { trace } = await Effect.runPromise(Effect.provide(Explain.explain(request, "balanced"), World.make().layer))
    assert.deepStrictEqual(trace.facts, [])
  },
)

it("follows scripts into package.json, and goes by the name only when there is none", async () => {
  const { write, rulesOf } = setUp()
  const scripts = {
    ship: "npm run up",
    up: "vercel",
    preversioned: "npm publish",
    versioned: "tsc",
    deploy: "echo no",
    loop: "npm run loop",
  }
  write("package.json", `\ufeff${JSON.stringify({ scripts })}`)
  write("web/package.json", JSON.stringify({ scripts: { up: "fly deploy" } }))
  for (const line of ["npm run ship", "npm run deploy", "pnpm deploy", "npm run loop", "npm run up --prod"])
    assert.deepStrictEqual(await rulesOf(line), [], line)
  for (const line of [
    "npm run up -- --prod",
    "yarn run up --prod",
    "cd src && bun run up --prod",
    "pnpm run up --prod",
  ])
    assert.deepStrictEqual(await rulesOf(line), ["outward.production"], line)
  assert.deepStrictEqual(await rulesOf("pnpm versioned"), ["outward.publish"])
  assert.deepStrictEqual(await rulesOf("npm --prefix web run up"), ["outward.deploy"])
  assert.deepStrictEqual(await rulesOf("npm run deploy:prod"), ["outward.deploy-script"])
})

it("follows git aliases", async () => {
  const { git, rulesOf } = setUp()
  git("config", "alias.p", "push")
  git("config", "alias.save", "!f() { git add -A && git p origin $1; }; f")
  assert.deepStrictEqual(await rulesOf("git p"), [])
  assert.deepStrictEqual(await rulesOf("git -C src P -f"), ["outward.push"])
  assert.deepStrictEqual(await rulesOf("git save main"), ["trap.git-add-all", "outward.push"])
})

it("reads the current Kubernetes context, its namespace and the Terraform workspace", async () => {
  const { write, home, classOf, forecast } = setUp()
  const contexts =
    "contexts:\r\n- context:\r\n    namespace: production\r\n  name: eu\r\n- context:\r\n    cluster: a\r\n  name: us\r\n"
  const use = (name: string) => write(join(home, ".kube/config"), `${contexts}current-context: "${name}"\r\n`)
  for (const [context, expected] of [
    ["us", "allow"],
    ["shop-prod", "outward"],
    ["eu", "outward"],
  ]) {
    use(context)
    assert.strictEqual(await classOf("kubectl apply -f a.yml"), expected, context)
  }
  assert.includeMembers((await forecast("helm upgrade a .")).lines, ["  Context: eu", "  Namespace: production"])
  assert.strictEqual(await classOf("kubectl --context us apply -f a.yml"), "allow")
  write(".terraform/environment", "staging")
  assert.strictEqual(await classOf("terraform apply"), "allow")
})

it("gives one finding for each held action", async () => {
  const found = await setUp().findings("git push origin main && npm publish")
  assert.deepStrictEqual(
    found.map(({ kind }) => kind),
    ["push", "publish"],
  )
})

describe("a forecast", () => {
  it("names the remote, the branch and up to ten commits, and its fingerprint follows them", async () => {
    const { git, forecast, remote } = setUp()
    for (let count = 1; count <= 11; count++) git("commit", "--allow-empty", "-m", `Step ${count}`)
    const first = await forecast("git push -f origin HEAD:main")
    assert.deepStrictEqual(first.lines.slice(0, 5), [
      `Push to origin (${remote})`,
      "  FORCE: can overwrite commits on the remote",
      "  Branch: feat/x → main",
      "  12 commits:",
      `    ${git("rev-parse", "HEAD").slice(0, 7)} Step 11`,
    ])
    assert.deepStrictEqual(first.lines.slice(14), ["    and 2 more"])
    assert.deepStrictEqual(await forecast("git push -f origin HEAD:main"), first)
    git("commit", "--amend", "--allow-empty", "-m", "Step 11", "-m", "More")
    assert.notStrictEqual((await forecast("git push -f origin HEAD:main")).fingerprint, first.fingerprint)
  })

  it("covers a commit first, another branch, deletes, packages and a folder that cannot be read", async () => {
    const { forecast, write, git } = setUp()
    const lines = async (line: string) => (await forecast(line)).lines.map((text) => text.trim())
    const before = await forecast("git commit -m x && git push origin main")
    assert.include(before.lines, "  Before the push, this line runs: commit")
    git("add", write("new.txt", "x"))
    assert.notStrictEqual((await forecast("git commit -m x && git push origin main")).fingerprint, before.fingerprint)
    assert.include(await lines("git checkout main && git push"), "Branch: main → main")
    assert.include(await lines("git push origin :old"), "DELETES old on the remote")
    assert.include(await lines("npm publish"), "Package: app 1.4.0")
    assert.deepStrictEqual(await lines("cd ../gone && git push"), ["git push", "The commits cannot be read beforehand"])
  })
})

it("no token shows in a finding, a trace or a forecast", async () => {
  const { git, findings, forecast, layer, project } = setUp()
  const token = fill("{{token:github-classic}}", 1)
  git("remote", "set-url", "origin", `https://me:${token}@example.com/a.git`)
  git("commit", "--allow-empty", "-m", `Use ${token}`)
  const line = `git push origin main; git push -o ${token}`
  const explained = await Effect.runPromise(
    Effect.provide(Explain.explain(ExplainInput.request("Bash", line, project, project), "strict"), layer()),
  )
  assert.notInclude(JSON.stringify([await findings(line), await forecast(line), explained]), token.slice(4))
})
