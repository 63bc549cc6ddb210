/** A fresh model's verdict on a brief. */
import * as Schema from "effect/Schema"
import * as Json from "../store/Json.ts"
import * as Text from "../text/Text.ts"
import * as Parts from "./Parts.ts"

const Judgement = Schema.Struct({ ok: Schema.Boolean, note: Schema.optional(Schema.NullOr(Schema.String)) })
const Judgements = Schema.Record(Schema.Literals(Parts.ALL), Judgement)

export type Verdict = typeof Judgements.Type

/** Models put a fence or a sentence around their JSON. */
export const fromReply = (reply: string): Verdict | undefined =>
  Json.decode(Judgements, reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1))

export const isPassed = (verdict: Verdict): boolean => Parts.ALL.every((part) => verdict[part].ok)

export const toMarkdown = (verdict: Verdict): string => {
  const line = (part: Parts.Part): string => {
    const { ok, note } = verdict[part]
    return `- ${Parts.TITLES[part]}: ${ok ? "sufficient" : "insufficient"}. ${Text.clip(Text.plain(note ?? ""), 300)}`.trim()
  }
  return ["## Verification", ...Parts.ALL.map(line)].join("\n")
}
