import { existsSync } from "node:fs"
import { assert, it } from "vitest"
import * as Rig from "../support/Rig.ts"

const bash = (command: string) => ({ tool: "Bash", input: { command } })
/** What the scripted model's usual reply costs. */
const REPLY_USD = 0.0006

function start(driver: Rig.Driver, settings: object) {
  const rig = Rig.make(driver)
  const inbox = rig.write(`${rig.home}/alerts.jsonl`, "")
  rig.configure({ notifyCommand: ["sh", "-c", 'cat >> "$0"', inbox], rulesWithoutDeck: true, ...settings })
  rig.write(
    `${rig.home}/.config/watchdeck/rules.yaml`,
    "rules:\n  - action: approve\n    tools: [Bash]\n    pattern: ^touch ruled$\n",
  )
  const alerts = () =>
    rig
      .read(inbox)
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line))
  const alerted = (text: string) =>
    Rig.until(
      () => alerts().find((alert) => alert.text.includes(text)),
      () => `an alert with "${text}" among ${rig.read(inbox)}`,
    )
  const history = (...args: string[]) => JSON.parse(rig.cli(["history", "--json", ...args]).stdout)
  const totalUsd = () => {
    const file = `${rig.state}/cost-today.json`
    return existsSync(file) ? JSON.parse(rig.read(file)).costUsd : 0
  }
  return { rig, alerts, alerted, history, totalUsd }
}

Rig.suite("with no deck open", () => {
  it.each(Rig.DRIVERS)("announces, applies rules, and keeps the history and the cost (%s)", async (driver) => {
    const { rig, alerts, alerted, history, totalUsd } = start(driver, { longTurnSeconds: 1, dailyBudgetUsd: 0.002 })
    const statusLine = { type: "command", command: `node ${rig.plugin}/dist/main.cjs statusline` }
    const line = driver === "classic" ? ["--settings", JSON.stringify({ statusLine })] : []
    const session = await rig.session(["--permission-mode", "default", ...line])
    const steps = ["touch ruled", "touch scripted", "touch local", "git push origin main"].map(bash)
    await session.submit(rig.play([...steps, { text: "2 tests still fail." }]))

    const { session: id, request } = await alerted("project needs permission: Bash: touch scripted")
    assert.strictEqual(rig.cli(["approve", id, "--request", request]).status, 0)
    await alerted("touch local")
    await session.press("1")
    const held = await alerted("git push origin main")
    assert.strictEqual(rig.cli(["deny", id, "--request", held.request]).status, 0)
    await alerted("project has finished: 2 tests still fail.")
    await alerted("budget")
    await session.shows("passed today's budget")
    assert.sameMembers(
      alerts().map(({ event }) => event),
      ["permission", "permission", driver === "mod" ? "question" : "permission", "finished", "budget"],
    )
    assert.isTrue(existsSync(`${rig.project}/ruled`))
    assert.deepStrictEqual(
      history("--kind", "approved,denied").events.map(({ summary }) => summary),
      [
        "Approved by the rule in line 2: Bash: touch ruled",
        "Approved by a script: Bash: touch scripted",
        "Approved in the session: Bash: touch local",
        `Denied by a script: ${driver === "mod" ? "Guard (1/2)" : "Bash"}: git push origin main`,
      ],
    )

    const costs = () => JSON.parse(rig.cli(["ls", "--json"]).stdout)[0]?.costUsd
    /** The conversation's cost, once that and the day's total have both been written. */
    const counted = (earlier: number, atLeast: number) =>
      Rig.until(
        () => {
          const cost = costs()
          return cost > atLeast && totalUsd() > earlier + cost - 1e-9 && cost
        },
        () => `${earlier} + ${costs()} in the day's total of ${totalUsd()}`,
      )
    const first = await counted(0, 4.5 * REPLY_USD)
    await session.submit("/clear")
    await session.hides("2 tests still fail.")
    await session.submit("Go on.")
    const second = await counted(first, REPLY_USD / 2)
    // The first figure may have been one reply old.
    assert.isBelow(totalUsd(), first + second + 1.5 * REPLY_USD)
    const [{ pid }] = JSON.parse(rig.cli(["ls", "--json"]).stdout)
    process.kill(pid, "SIGKILL")
    await Rig.until(() => costs() === undefined)
    assert.deepStrictEqual(history().projects, [{ project: "project", costUsd: Number(totalUsd().toFixed(6)) }])
  })

  it.each(Rig.DRIVERS)("counts a resumed -p run once, and does not wait for the command (%s)", async (driver) => {
    const hang = 'cat >> "$HOME/alerts.jsonl"; while [ -e "$HOME/alerts.jsonl" ]; do sleep 0.2; done'
    const { rig, alerted, history } = start(driver, { notifyCommand: ["sh", "-c", hang], outwardHeadless: "deny" })
    await rig.print("RUN touch ruled", "--permission-mode", "default")
    assert.isTrue(existsSync(`${rig.project}/ruled`))
    assert.closeTo(history().costUsd, 2 * REPLY_USD, 1e-9)
    await rig.print(rig.play([bash("git push origin main"), { status: 400 }]), "--continue")
    assert.include(await alerted("project failed"), { event: "failed", machine: null })
    const { events, costUsd } = history()
    assert.closeTo(costUsd, 3 * REPLY_USD, 1e-9)
    assert.strictEqual(
      events.map(({ kind }) => kind).join(" "),
      "started prompt request auto-approved turn ended started prompt denied failed ended",
    )
  })
})
