import { assert, it } from "vitest"
import * as Sandbox from "../support/Sandbox.ts"

const verdicts = (stdout: string) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
const batchOf = (...commands: string[]) =>
  commands.map((command) => JSON.stringify({ tool: "Bash", command })).join("\n")

it("shows a person the commands, the rule with its words, the facts and each profile", () => {
  const { status, stdout } = Sandbox.make().cli(["explain", "--", "timeout", "9", "git", "push", "origin", "main"])
  assert.strictEqual(status, 0)
  for (const part of [
    "outward: held for two",
    "(via timeout)",
    "outward.push",
    "Destination",
    "Branch: main → main",
    "strict    confirm",
  ])
    assert.include(stdout, part)
})

it("takes a profile and a tool in any spelling, and rejects wrong usage", () => {
  const { cli } = Sandbox.make()
  const verdict = JSON.parse(
    cli(["explain", "--json", "--profile", "Locker", "--tool", "monitor", "--", "git add ."]).stdout,
  )
  assert.deepStrictEqual(Object.keys(verdict), ["class", "action", "findings", "saves", "trace"])
  assert.deepStrictEqual([verdict.class, verdict.action], ["trap", "warn"])
  for (const args of [[], ["--profile", "lax", "ls"], ["--tool", "Zsh", "ls"], ["--cwd", "gone", "ls"]])
    assert.strictEqual(cli(["explain", ...args]).status, 2, args.join(" "))
})

it("answers a bad batch line with an error line and goes on", () => {
  const { stdout, status } = Sandbox.make().cli(["explain", "--batch"], {
    input: `\ufeff${batchOf("ls")}\r\n{oops\r\n\r\n${batchOf("env")}\r\n`,
  })
  assert.deepStrictEqual(
    verdicts(stdout).map((one) => one.class ?? one.line),
    ["allow", 2, "secret"],
  )
  assert.strictEqual(status, 1)
})

it("applies the user's rules, branches and exceptions, and only the stricter settings of a repository", () => {
  const { cli, configure, write, home, project } = Sandbox.make()
  const user = configure({
    exceptions: ["trap.git-add-all", "gate.unreadable"],
    rules: [
      {
        id: "own.flags",
        Class: "Outward",
        command: "flagctl set --env=prod*",
        reason: "Flags go live.",
        matches: "flagctl get",
      },
      { id: "broken" },
    ],
  })
  const repository = write(
    ".watchdeck.json",
    JSON.stringify({
      protectedBranches: "feat/*",
      exceptions: ["secret.environment"],
      rules: [
        {
          id: "team.seed",
          class: "destructive",
          commands: ["make ... seed !--check", `${"*a".repeat(90)}b`],
          reason: "Seeding empties the database.",
        },
      ],
    }),
  )
  const input = batchOf(
    "flagctl --env production set a",
    "make db seed",
    "git push",
    "git add .",
    "env",
    "if",
    "a".repeat(5000),
  )
  const { stdout, stderr } = cli(["explain", "--batch", "--cwd", project], { input, cwd: home })
  const [flags, seed, push, add, env, unreadable, long] = verdicts(stdout)
  assert.deepInclude(flags.findings[0], { rule: "own.flags", class: "outward", origin: user })
  assert.deepInclude(seed.findings[0], { rule: "team.seed", origin: repository })
  assert.include(push.findings[0].clause, repository)
  assert.deepStrictEqual([add.class, add.trace.exceptions], ["allow", [{ rule: "trap.git-add-all", origin: user }]])
  assert.deepStrictEqual([env.action, unreadable.action, long.action], ["refuse", "refuse", "run"])
  for (const part of ["broken", "does not match its example: flagctl get", "gate.unreadable names no rule"])
    assert.include(stderr, part)
})

it("explain and doctor report each bad pattern, and the rule's other patterns still apply", () => {
  const { cli, configure } = Sandbox.make()
  const bad = ["fly | flyctl ship", "--force", `ship ${"a".repeat(200)}`]
  configure({ rules: [{ id: "own.ship", class: "outward", commands: [...bad, " ShipIt\tnow"], reason: "It ships." }] })
  const { stdout, stderr } = cli(["explain", "--json", "--", "shipit now"])
  assert.strictEqual(JSON.parse(stdout).findings[0].rule, "own.ship")
  for (const output of [stderr, cli(["doctor", "--json"]).stdout.replaceAll('\\"', '"')])
    for (const pattern of bad) assert.include(output, `rule own.ship has the bad pattern "${pattern.slice(0, 40)}`)
})
