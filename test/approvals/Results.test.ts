import { assert, it } from "vitest"
import * as RequestEnd from "../../src/domain/approvals/RequestEnd.ts"
import * as Request from "../../src/domain/sessions/Request.ts"

const request = { sha256: Request.digest({ tool: "Read", input: { file_path: "/a" } }), askedAt: 5000 }
const row = (at: number, block: object) =>
  JSON.stringify({ timestamp: new Date(at).toISOString(), message: { content: [block] } })
const call = (id: string, file_path = "/a") => row(1000, { type: "tool_use", id, name: "Read", input: { file_path } })
const result = (id: string, at: number) => row(at, { type: "tool_result", tool_use_id: id, content: "no" })

it.each([
  ["its own result", ['_use","id":"cut', call("1"), call("2", "/b"), result("1", 6000)], true],
  ["its result after an equal call's", [call("0"), result("0", 2000), call("1"), result("1", 6000)], true],
  ["no result", [call("1")], false],
  ["another call's result", [call("1"), call("2", "/b"), result("2", 6000)], false],
  ["an earlier equal call's result, while its own call is not written yet", [call("0"), result("0", 2000)], false],
  ["the result of one of two equal calls", [call("1"), call("2"), result("2", 6000)], false],
  ["nothing", [], false],
])("a transcript with %s", (_, rows, isOver) =>
  assert.strictEqual(RequestEnd.isInTranscript(rows.join("\n"), request), isOver),
)
