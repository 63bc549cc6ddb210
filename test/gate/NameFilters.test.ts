/** Filters that are meant to print only names, and the replacements that refusals offer, run on made-up secrets. */
import { spawnSync } from "node:child_process"
import * as Effect from "effect/Effect"
import { afterAll, assert, describe, it } from "vitest"
import * as Catalogue from "../../src/domain/gate/Catalogue.ts"
import * as ExplainInput from "../../src/domain/gate/ExplainInput.ts"
import * as Gate from "../../src/programs/gate/Gate.ts"
import * as Context from "./Context.ts"

const gate = Context.make()
afterAll(gate.remove)

/** Every made-up secret contains this word. */
const MARK = "HUNTER2"

const FILES = {
  plain: `# Don't commit this\nPORT=3000\n\nexport API_KEY="${MARK}" # it's new\n# OLD_KEY=${MARK}\nEMPTY=\n`,
  "escaped line breaks": `API_KEY="a\\n${MARK}\\n"\r\nPORT=3000\r\n`,
  "double quotes": `PORT=3000\nAPI_KEY="first\n${MARK}\nlast"\nNEXT=1\n`,
  "single quotes": `API_KEY='{\n  "password": "${MARK}"\n}'\n`,
  "an escaped quote": `API_KEY="a \\"\n${MARK}=\n"\n`,
  "a line that looks like a setting": `API_KEY="a\n${MARK}_PORT=1\n"\n`,
  "a line that looks like a comment": `API_KEY="a\n#${MARK}\n"\n`,
  "a backslash": `API_KEY=a\\\n${MARK}=\n`,
  "an unquoted block": `API_KEY=-----BEGIN DATA-----\n${MARK}==\n-----END DATA-----\n`,
  "a here-document": `API_KEY=$(cat <<END\n${MARK}=\nEND\n)\n`,
  "a colon": `API_KEY: ${MARK}\n`,
  "a space": `API_KEY=a ${MARK}\n`,
  "a password in a comment": `# password: ${MARK}\nPORT=3000\n`,
  "padding in a value": `API_KEY=a ${MARK}=\n`,
}
const ENVIRONMENTS = {
  plain: { API_TOKEN: MARK },
  "several lines": { API_TOKEN: `first\n${MARK}\nlast` },
  "a line that looks like a variable": { API_TOKEN: `a\n${MARK}=\n${MARK}_PATH=1` },
}
const FILTERS = [
  "cut -d= -f1",
  "cut -s -d= -f1",
  "sed 's/=.*//'",
  "sed -E 's/=.+/=***/'",
  "sed -n 's/=.*//p'",
  String.raw`sed 's/^\([^=]*\)=.*/\1/'`,
  String.raw`sed 's/\(.*\)=.*/\1/'`,
  "awk -F= '{print $1}'",
  "awk -F= '/^[A-Z_]+=/ {print $1}'",
  "grep -o '^[^=]*'",
  "grep -oE '^[A-Z0-9_]+='",
  "grep -oE '[A-Z0-9_]+='",
  "grep '^PORT='",
  `grep '^${MARK}_PORT='`,
]

const prints = (line: string, variables: object = {}) => {
  const env = { ...gate.env, PATH: `${gate.home}/bin:${gate.env.PATH}`, ...variables }
  const { stdout, stderr } = spawnSync("bash", ["-c", line], { cwd: gate.project, env, encoding: "utf8" })
  return stdout + stderr
}
const isRefused = async (line: string, variables: Record<string, string> = {}, tool = "Bash") => {
  const request = ExplainInput.request(tool, line, gate.project, gate.project)
  const findings = await Effect.runPromise(Effect.provide(Gate.findings(request), gate.layer(variables)))
  return findings.some((finding) => finding.class === "secret")
}
const expectRefusedIfLeaking = async (lines: string[], variables = {}) => {
  const wrong = []
  for (const line of lines)
    if ((await isRefused(line, variables)) !== prints(line, variables).includes(MARK)) wrong.push(line)
  assert.deepStrictEqual(wrong, [])
}

describe("a filter is refused exactly when it prints a secret", () => {
  it.each(Object.entries(FILES))("of a file: %s", (_, text) => {
    gate.write(".env", text)
    return expectRefusedIfLeaking([
      ...FILTERS.map((filter) => `${filter} .env`),
      "cut -d= -f1 < .env",
      "cut -d= -f1 .env*",
      "grep -v '^#' .env | cut -d= -f1 | sort",
      "cut -d= -f1 .env | grep API_KEY$",
      "cut -d= -f1 .env | wc -l",
      'echo "$(cut -d= -f1 <(cat .env))"',
    ])
  })

  it.each(Object.entries(ENVIRONMENTS))("of the environment: %s", (_, variables) =>
    expectRefusedIfLeaking(
      [
        ...FILTERS.map((filter) => `env | ${filter}`),
        "printenv | sort | cut -d= -f1",
        "env | grep PATH",
        "env -0 | cut -z -d= -f1",
        "env -u API_TOKEN env | cut -d= -f1",
      ],
      variables,
    ),
  )

  it("of what the line itself loads, writes or changes", () => {
    gate.write(".env", FILES.plain)
    gate.write("prod.env", FILES["double quotes"])
    gate.write(`${gate.home}/.netrc`, `machine example.com login dev password ${MARK}\n`)
    gate.write(`${gate.home}/.aws/credentials`, `[default]\naws_secret_access_key = ${MARK}\n`)
    gate.write("server.key", `${MARK}\n`)
    return expectRefusedIfLeaking(
      [
        "set -a; source .env; env | cut -d= -f1",
        "set -a; source prod.env; env | cut -d= -f1",
        'export BLOB="$(cat prod.env)"; env | cut -d= -f1',
        "cut -d= -f1 .env prod.env",
        "cp prod.env new.env; cut -d= -f1 new.env",
        "cut -d= -f1 missing.env",
        "cut -d= -f1 ~/.netrc",
        "cut -d= -f1 ~/.aws/credentials",
        "sed 's/=.*//' server.key",
        "sed 's/PORT=.*//' .env",
        "sed 'p;s/=.*//' .env",
        "sed '/PORT/s/=.*//' .env",
        "cat .env | tr = : | cut -d= -f1",
        "echo $API_TOKEN | cut -d= -f1",
        'cut -d= -f1 <<< "$API_TOKEN"',
        "egrep -r HUNT . --include=prod.env",
      ],
      ENVIRONMENTS.plain,
    )
  })
})

it("a filter is refused on input that the gate cannot read", async () => {
  for (const line of [
    "docker exec api env | cut -d= -f1",
    "ssh host cut -d= -f1 .env",
    "gh auth token | cut -d= -f1",
    "git show HEAD:.env | cut -d= -f1",
    "dotenv -- env | cut -d= -f1",
    "cut -d= -f1 /proc/1/environ",
  ])
    assert.isTrue(await isRefused(line), line)
})

it("PowerShell's split is judged by the file too", async () => {
  for (const line of ["gc .env | % { ($_ -split '=')[0] }", "gc .env | % { $_.Split('=')[0] }"])
    for (const name of ["plain", "double quotes"] as const) {
      gate.write(".env", FILES[name])
      assert.strictEqual(await isRefused(line, {}, "PowerShell"), name !== "plain", `${name}: ${line}`)
    }
})

describe("the commands that a refusal of a secret offers", () => {
  const offered = new Set(
    Catalogue.builtIn
      .filter((rule) => rule.class === "secret")
      .flatMap(({ advice }) =>
        Object.values(advice).flatMap(
          ({ replacement }) => replacement.match(/(?<=`)[^`]+(?=`)/g)?.filter((_, index) => index % 2 === 0) ?? [],
        ),
      ),
  )
  // These stand in for tools that need a server. Each prints the secret where the real tool does.
  const STAND_INS = {
    gh: `[ "$2" = token ] && echo ${MARK} || echo "Logged in"`,
    kubectl: `[ "$1" = describe ] && echo "token: ${MARK}" || echo '{"data": {"token": "${MARK}"}}'`,
    docker: `case "$*" in *State.Status*) echo running ;; *) echo ${MARK} ;; esac`,
    curl: `cat >/dev/null; echo "$@"`,
  }

  it.each(Object.entries(FILES))("pass the gate and print no secret with the file: %s", async (_, text) => {
    for (const [name, script] of Object.entries(STAND_INS))
      gate.write(`${gate.home}/bin/${name}`, `#!/bin/sh\n${script}\n`, 0o755)
    gate.write("tool", '#!/bin/sh\necho "$@"\n', 0o755)
    for (const file of [".env", "prod.env", "secrets.yml", "FILE", `${gate.home}/.ssh/id_ed25519`])
      gate.write(file, text)
    const variables = ENVIRONMENTS["a line that looks like a variable"]
    assert.isAbove(offered.size, 10)
    for (const line of offered) {
      assert.notInclude(prints(line, variables), MARK, line)
      assert.isFalse(await isRefused(line, variables), line)
    }
  })
})
