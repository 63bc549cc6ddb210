import * as Result from "effect/Result"
import { assert, it } from "vitest"
import * as SessionsView from "../../src/domain/approvals/SessionsView.ts"
import * as Target from "../../src/domain/approvals/Target.ts"
import { row, START } from "../deck/Scene.ts"

const named = (id: string, text: string, isChosen: boolean) => row(id, { cwd: "/work/api", name: { text, isChosen } })
const list = {
  rows: [
    named("3a01", "api-3a", false),
    named("db02", "billing", true),
    row("7f03", { cwd: "/work/db", costUsd: 0.1 + 0.2 }),
  ],
  skipped: 0,
}

it("ls names sessions as the deck does", () => {
  assert.match(SessionsView.table(list, START), /3a01 +api-3a .*\ndb02 +billing .*\n7f03 +db /)
  assert.include(SessionsView.json(list)[2], { name: "db", costUsd: 0.3 })
})

it("a name stands for an id, unless it is also the start of another session's", () => {
  const found = (typed: string) =>
    Result.match(Target.session(list, typed), {
      onSuccess: ({ id }) => id,
      onFailure: ({ isAmbiguous }) => (isAmbiguous ? "ambiguous" : "none"),
    })
  assert.deepStrictEqual(["billing", "api-3a", "3a", "db", "db0", "bill", ""].map(found), [
    "db02",
    "3a01",
    "3a01",
    "ambiguous",
    "db02",
    "none",
    "none",
  ])
})
