/** Writes transcripts in the shape that Claude Code does. */
import { randomBytes } from "node:crypto"

export const token = () => `ghp_${randomBytes(18).toString("hex")}`

export function transcript() {
  const rows: string[] = []
  let last = null
  const add = (type: string, message: object, more: object = {}) => {
    const uuid = `row-${rows.length}`
    rows.push(JSON.stringify({ parentUuid: last, isSidechain: false, type, message, uuid, ...more }))
    return (last = uuid)
  }
  return {
    add,
    text: () => rows.map((row) => `${row}\n`).join(""),
    rewindTo: (uuid: string) => void (last = uuid),
    prompt: (content, more = {}) => add("user", { content }, { origin: { kind: "human" }, ...more }),
    reply: (text: string, more = {}) => add("assistant", { content: [{ type: "text", text }] }, more),
    call: (id: string, name: string, input: object, reply = id) =>
      add("assistant", { id: reply, content: [{ type: "tool_use", id, name, input }] }),
    result: (id: string, content = "", is_error = false, more = {}) =>
      add("user", { content: [{ type: "tool_result", tool_use_id: id, content, is_error }] }, more),
  }
}
