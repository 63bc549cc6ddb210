/** Which project a brief or a mode belongs to. */
import { assert, describe, it } from "vitest"
import * as ProjectSlug from "../../src/domain/claude/ProjectSlug.ts"
import * as Brief from "../../src/domain/handoff/Brief.ts"
import * as Sandbox from "../support/Sandbox.ts"
import { call, jsonl } from "./Samples.ts"

function make() {
  const box = Sandbox.make()
  const handoff = (cwd: string, ...args: string[]) => box.cli(["handoff", ...args], { cwd }).stdout
  const capture = (project: string, ...flags: string[]) =>
    handoff(project, "capture", "--session=s1", `--project=${project}`, "--kind=manual", "--facts-only", ...flags)
  const start = (cwd: string) =>
    box.cli(["hook"], { cwd, input: JSON.stringify(Sandbox.payload("SessionStart.startup", { cwd })) }).stdout
  const isOn = (cwd: string) => JSON.parse(handoff(cwd, "auto", "--json")).isOn
  const oldMode = (project: string, isOn: boolean) =>
    box.write(
      `${box.state}/handoff/${ProjectSlug.of(project)}/mode.json`,
      JSON.stringify({ version: 1, isOn, failures: 0, retryAt: 0, lastFailure: null }),
    )
  return { ...box, handoff, capture, start, isOn, oldMode }
}

describe("two projects with one slug", () => {
  const makePair = (names = ["商店", "銀行"]) => {
    const box = make()
    const [one, two] = names.map((name) => box.write(`${box.home}/${name}/README`, "").slice(0, -"/README".length))
    return {
      ...box,
      one,
      two,
      slug: ProjectSlug.of(one),
      folder: `${box.home}/.claude/handoffs/${ProjectSlug.of(one)}`,
    }
  }

  it.each([[["商店", "銀行"]], [["a-b", "a/b"]]])(
    "each keep their briefs, and their edits of latest.md (%j)",
    (names) => {
      const { one, two, folder, capture, start, handoff, read, write } = makePair(names)
      capture(one, `--cwd=${one}`, "--focus=FIRST")
      assert.notInclude(start(two) + handoff(two, "show") + handoff(two, "discard"), "FIRST")
      write(`${folder}/latest.md`, read(`${folder}/latest.md`).replace("FIRST", "EDITED"))
      capture(two, `--cwd=${two}`, "--focus=SECOND")
      assert.include(start(one), "EDITED")
      assert.include(start(two), "SECOND")
    },
  )

  it("give a brief from 0.2.0 to the one that its transcript names", () => {
    const { one, two, slug, folder, start, write, home } = makePair()
    const header = {
      id: "a",
      at: Date.now(),
      kind: "manual",
      content: "full",
      session: "s",
      terminal: null,
      head: null,
    }
    write(`${folder}/a.md`, Brief.encode({ ...header, body: "OLDER" }))
    write(`${home}/.claude/projects/${slug}/s.jsonl`, jsonl({ type: "mode" }, { type: "user", cwd: one }))
    assert.notInclude(start(two), "OLDER")
    assert.include(start(one), "OLDER")
  })

  it("each keep their mode", () => {
    const { one, two, handoff, isOn } = makePair()
    handoff(one, "auto", "on")
    assert.isFalse(isOn(two))
    handoff(two, "auto", "off")
    assert.isTrue(isOn(one))
  })

  it("do not take a mode from 0.2.0 away from each other", () => {
    const { one, two, handoff, isOn, oldMode } = makePair()
    oldMode(one, true)
    handoff(two, "auto", "off")
    assert.deepStrictEqual([isOn(one), isOn(two)], [true, false])
  })
})

describe("a worktree", () => {
  const makeWorktree = () => {
    const box = make()
    box.git("worktree", "add", "-b", "side", `${box.home}/side`)
    return { ...box, side: `${box.home}/side` }
  }

  it("shares the project's mode", () => {
    const { project, side, handoff, isOn } = makeWorktree()
    handoff(project, "auto", "on")
    assert.isTrue(isOn(side))
    assert.include(handoff(side, "auto", "off"), "off for sessions that start in ~/project.")
    assert.isFalse(isOn(project))
  })

  it("keeps its mode from 0.2.0 until the project's is switched", () => {
    const { project, side, handoff, isOn, oldMode } = makeWorktree()
    oldMode(side, true)
    assert.deepStrictEqual([isOn(side), isOn(project)], [true, false])
    handoff(project, "auto", "off")
    assert.isFalse(isOn(side))
  })

  it("that the session moved to is named in the brief, and its HEAD is the one compared", () => {
    const { project, side, home, capture, start, write, git } = makeWorktree()
    write(`${side}/src/a.ts`, "")
    git("commit", "--allow-empty", "-m", "Only in the main checkout")
    const edits = jsonl(
      call("Write", { file_path: `${side}/src/a.ts` }),
      call("Write", { file_path: `${project}/b.ts` }),
    )
    capture(project, `--cwd=${side}/src`, `--transcript=${write(`${home}/t.jsonl`, edits)}`)
    const told = start(project)
    for (const text of [
      `That session worked in ${side}/src`,
      `Working directory \`${side}/src\` (the session started in \`${project}\`)`,
      `relative to \`${side}\``,
      `- \`${project}\`, branch \`feat/x\``,
      `- \`${project}/b.ts\`\\n- \`src/a.ts\``,
    ])
      assert.include(told, text)
    assert.notInclude(told, "HEAD has moved")
  })
})
