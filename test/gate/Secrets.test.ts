/** Secrets that only the files on disk give away. */
import { symlinkSync } from "node:fs"
import { assert, describe, it, onTestFinished } from "vitest"
import * as Context from "./Context.ts"

const ENV = "# The KEY comes from the dashboard\nPORT=3000\nAPI_KEY=not-a-real-one\nEMPTY_TOKEN=\nLOG_LEVEL=info\n"

const setUp = () => {
  const gate = Context.make()
  onTestFinished(gate.remove)
  const expect = async (rules: string[], ...lines: string[]) => {
    for (const line of lines) assert.deepStrictEqual(await gate.rulesOf(line), rules, line)
  }
  return { ...gate, expect }
}

describe("a search of a folder", () => {
  it("is refused when its pattern finds a secret in a file there, and names that file", async () => {
    const { write, expect, findings } = setUp()
    write(".env.local", ENV)
    await expect(
      ["secret.search"],
      "grep -r KEY .",
      "grep -rni api_key",
      String.raw`grep -R 'nothing\|API_.*' ./`,
      "grep -rE '^API_(KEY|TOKEN)[[:space:]]*=' .",
      "grep -rA1 PORT .",
      "grep -rv PORT .",
      "grep -rF API_KEY= src .",
      "grep -ro 'API_KEY=.*' .",
      "cd src && grep -r KEY ..",
      "grep -r KEY . --exclude=.env --exclude-dir=node_modules | grep -v dist | sort | head",
      "rg --hidden KEY",
      "rg -L. KEY",
    )
    assert.deepStrictEqual((await findings("grep -r KEY ."))[0].words, ["grep", ".env.local"])
  })

  it("is refused when it finds a later line of a value", async () => {
    const { write, expect } = setUp()
    write(".env.local", 'PORT=3000\nLOGIN="dev\nmade-up words\n"\n')
    await expect(["secret.search"], "grep -r words .", "grep -roh '^[^=]*' .")
    await expect([], "grep -r PORT .", "grep -rl words .")
  })

  it("runs when no secret would come out", async () => {
    const { write, expect } = setUp()
    write(".env.local", ENV)
    write(".env.example", ENV)
    await expect(
      [],
      "grep -rn TODO .",
      "grep -r 'PORT\\|dashboard\\|EMPTY' .",
      "grep -r api_key .",
      "grep -r 'nothing|KEY' .",
      "grep -rw KEY .",
      "grep -rB1 PORT .",
      "grep -rohE '[A-Z]+_KEY' .",
      "grep -rl KEY .",
      "grep -r KEY src",
      "grep -r KEY . --include='*.ts'",
      "grep -r KEY . --exclude='.env.{local,test}'",
      "grep -r KEY . | grep -v '\\.env'",
      "grep -r KEY . | cut -d: -f1",
      "grep -r KEY . > /tmp/found",
      "grep -rE '(.*)*x|[' .",
      "rg KEY",
      "rg --hidden -g '!.env*' KEY",
      "rg --hidden -tjs KEY",
      "git log | rg --hidden KEY",
      "ssh host grep -r KEY .",
    )
  })

  it("counts a file that git ignores only for a program that is sure to read it", async () => {
    const { expect } = setUp()
    await expect([], "grep -r KEY .", "rg --hidden KEY", "rg -u KEY")
    await expect(["secret.search"], "/bin/grep -r KEY .", "sudo grep -r KEY .", "command grep -r KEY", "rg -uu KEY")
  })

  it("counts a link only for a search that follows it", async () => {
    const { write, home, project, expect } = setUp()
    symlinkSync(write(`${home}/shared`, ENV), `${project}/.env.local`)
    await expect([], "grep -r KEY .")
    await expect(["secret.search"], "grep -R KEY .")
  })

  it("knows other secret files, also outside a repository", async () => {
    const { write, home, expect } = setUp()
    write("wp-config.php", "define( 'DB_PASSWORD', 'not-a-real-one' );\ndefine( 'WP_DEBUG', false );\n")
    write(`${home}/notes/secrets.yml`, "smtp_password: not-a-real-one\n")
    await expect(["secret.search"], "rg DB_", "grep -r smtp ~/notes")
    await expect([], "rg WP_DEBUG")
  })

  it("is judged alike through the Grep tool", async () => {
    const { write, judge } = setUp()
    const rulesOf = async (input: object) =>
      (await judge("Grep", { output_mode: "content", pattern: "KEY", ...input })).map(({ rule }) => rule)
    assert.deepStrictEqual(await rulesOf({}), [])
    write(".env.local", ENV)
    for (const input of [{}, { path: "." }, { pattern: "api_key", "-i": true }, { pattern: "PORT", context: 1 }])
      assert.deepStrictEqual(await rulesOf(input), ["secret.search"], JSON.stringify(input))
    for (const input of [
      { pattern: "PORT" },
      { pattern: "api_key", "-i": false },
      { pattern: "^PORT=", path: ".env" },
      { path: "src" },
      { glob: "*.{ts,js}" },
      { glob: "!.env*" },
      { type: "ts" },
      { output_mode: undefined },
    ])
      assert.deepStrictEqual(await rulesOf(input), [], JSON.stringify(input))
  })
})

it("a script is refused under tracing when it sources a secret file that is there", async () => {
  const { write, expect } = setUp()
  write("start.sh", "#!/bin/sh\nset -a\n. ./.env\nnpm start\n")
  write("quiet.sh", "set +x\nsource .env\nset -x\nnpm start\n")
  write("maybe.sh", "[ -f .env.ci ] && source .env.ci\nnpm start\n")
  await expect(["secret.trace"], "bash -x start.sh", "sh -eux ./start.sh --fast", "set -x; source start.sh")
  await expect(
    [],
    "bash start.sh -x",
    "set -x; bash start.sh",
    "bash -nx start.sh",
    "bash -x quiet.sh",
    "sh -x maybe.sh",
  )
})
