import * as BriefParts from "../../src/domain/handoff/BriefParts.ts"

export const draft = (goal = "Ship the parser.") =>
  `## Goal\n${goal}\n## State\nHalf done.\n## Decisions\nNo regex.\n## Next actions\n1. Write the lexer test.\n## Blockers\nNone.`

export const REPLY = `<draft>${draft("A first try.")}</draft>\nMissing: the parser.\n<draft>${draft()}</draft>`

export const VERDICT = JSON.stringify(
  Object.fromEntries(
    BriefParts.ALL.map((part) => [part, { ok: part !== "state", note: part === "state" ? "Which half?" : "" }]),
  ),
)

export const token = () => `ghp_${"aB3xK9mQ2vZ7".repeat(3)}`

export const typed = (text: string) => ({ type: "user", origin: { kind: "human" }, message: { content: text } })

export const said = (text: string) => ({ type: "assistant", message: { content: [{ type: "text", text }] } })

let serial = 0

export const call = (name: string, input: object, content = "ok", is_error = false) => {
  const id = `toolu_${++serial}`
  return [
    { type: "assistant", message: { content: [{ type: "tool_use", id, name, input }] } },
    { type: "user", message: { content: [{ type: "tool_result", tool_use_id: id, content, is_error }] } },
  ]
}

export const jsonl = (...rows: Array<object>) =>
  `${rows
    .flat()
    .map((row) => JSON.stringify(row))
    .join("\n")}\n`
