import { assert, it } from "vitest"
import * as System from "../../src/domain/base/System.ts"
import * as Evaluation from "../../src/domain/gate/Evaluation.ts"
import * as Command from "../../src/domain/shell/Command.ts"
import * as MachineFacts from "../../src/domain/shell/MachineFacts.ts"
import { seeded } from "../support/Seeded.ts"

const evaluate = (command: string) =>
  Evaluation.evaluate(
    {
      tool: "PowerShell",
      input: { command },
      cwd: "/app",
      project: "/app",
      folders: System.folders({ HOME: "/home/dev" }),
      variables: {},
      facts: MachineFacts.none,
    },
    { language: "en", protectedBranches: [], rules: [], exceptions: [] },
  )
const rulesOf = (source: string) => evaluate(source).findings.map(({ rule }) => rule)
const isSecret = (source: string) => evaluate(source).findings.some((finding) => finding.class === "secret")

it.each([
  ["GC -Lit:a\\b -tot 3", ["get-content", "-literalpath", "a/b", "-totalcount", "3"]],
  [`git commit -m 'it''s' -m "a ""b"" \`$c"`, ["git", "commit", "-m", "it's", "-m", 'a "b" $c']],
  ["git commit -m @'\r\n'a' $(b)\r\n'@", ["git", "commit", "-m", "'a' $(b)"]],
  ['$Name = "x"; git tag "v-$name-${NAME}" `\n  -f', ["git", "tag", "v-x-x", "-f"]],
  ["ri –Recurse “a b”,\n  ~\\c", ["remove-item", "-recurse", "a b", "/home/dev/c"]],
  ["$a = 'log', '-1'; & git @a 2>$null", ["git", "log", "-1"]],
  ["icacls --% a;b $c", ["icacls", "a;b", "$c"]],
  ["Get-Date\n  | Out-String", ["out-string"]],
])("reads %j", (source, words) => {
  const { scene, findings } = evaluate(source)
  assert.deepStrictEqual(Command.words(scene.commands.at(-1)), words)
  assert.notInclude(
    findings.map(({ kind }) => kind),
    "unreadable",
  )
})

it("keeps track of the folder and the environment", () => {
  const last = evaluate("pushd a; cd ..\\b; $env:Mode = 'x'; $env:OLD = $null; make").scene.commands.at(-1)
  assert.strictEqual(last.folder, "/app/b")
  assert.deepStrictEqual(
    [...last.environment].map(([name, value]) => [name, value?.text]),
    [
      ["MODE", "x"],
      ["OLD", undefined],
    ],
  )
  assert.isUndefined(evaluate("if ($a) { cd b }; make").scene.commands.at(-1).folder)
})

it("tells a secret that is shown from one that is only tested or kept", () => {
  const shown = [
    "$env:GITHUB_TOKEN",
    '"token: ${env:GITHUB_TOKEN}"',
    "$t = $env:API_KEY; Write-Host $t",
    "Write-Host ('key ' + $env:API_KEY)",
    "[Environment]::GetEnvironmentVariable('API_KEY', 'User')",
    "[IO.File]::ReadAllText('.env')",
    "(gc .env) -match 'KEY'",
    "gc .env | % { $_ }",
    "foreach ($line in Get-Content .env) { $line }",
    "dir env:\\ | sort Name | ft",
    "cmd /c type .env",
  ]
  const kept = [
    "$env:GITHUB_TOKEN.Length",
    "[bool]$env:GITHUB_TOKEN",
    "$null -ne $env:API_KEY",
    "[string]::IsNullOrEmpty($env:API_KEY)",
    "if (-not $env:API_KEY) { throw 'unset' }",
    "(Get-Content .env).Count",
    "$lines = Get-Content .env",
    "$env:GH_TOKEN = $env:BOT_TOKEN; gh pr list",
    "Test-Path env:API_KEY",
  ]
  assert.deepStrictEqual([...shown, ...kept].filter(isSecret), shown)
})

it("has the limits of the Bash reader, and says what does not parse", () => {
  const nested = (depth: number) => `${"(".repeat(depth)}1${")".repeat(depth)}`
  assert.deepStrictEqual(rulesOf(nested(60)), [])
  assert.deepStrictEqual(rulesOf(nested(100_000)), ["gate.limit"])
  assert.deepStrictEqual(rulesOf("a".repeat(4 * 1024 * 1024 + 1)), ["gate.limit"])
  assert.deepStrictEqual(rulesOf(`$a = 'xx'; ${'$a = "$a$a"; '.repeat(60)}`), ["gate.limit"])
  assert.deepStrictEqual(rulesOf(`@'\n${"it's $(a)\n".repeat(300_000)}'@ | Set-Content a.txt`), [])
  for (const source of ["echo 'a", "if ($a) { b", "a )", "<# a"])
    assert.deepStrictEqual(rulesOf(source), ["gate.unreadable"])
})

/** The gate turns a throw into a finding. */
const assertJudged = (source: string) =>
  assert.notMatch(evaluate(source).findings[0]?.reason ?? "", /could not finish/, JSON.stringify(source.slice(0, 400)))

const PIECES =
  `( ) { } $( @( @{ [ ] ' " @'\n \n'@ @"\n \n"@ \` # <# #> | || && & ; , = += > 2>&1 --% . :: + ? $a $_ $env:A \${ @a
  if else foreach in function param return try iex % saps pwsh -enc -Command cmd /c ri -r gci Join-Path cd git tmux psql ~ \\ *`.split(
    " ",
  )

it("neither throws nor hangs on seeded noise", () => {
  const { pick, below, noise } = seeded(7)
  for (let round = 0; round < 2000; round++) {
    const pieces = Array.from(
      { length: below(40) },
      () => (below(12) === 0 ? noise(3) : pick(PIECES)) + pick(["", " "]),
    )
    assertJudged(pieces.join(""))
  }
}, 60_000)

it("neither throws nor hangs on a piece that repeats", () => {
  const runs = [
    ...PIECES.flatMap((piece) => [piece, `${piece} `]),
    "$a=",
    "$a+=1;",
    "if(1){}",
    "a|",
    "ri a -r;",
    "{a} ",
  ]
  for (const run of runs) assertJudged(run.repeat(2000))
}, 120_000)
