/** A fresh model's verdict on a brief. */
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as Text from "../base/Text.ts"
import * as BriefParts from "./BriefParts.ts"

const Judgement = Schema.Struct({ ok: Schema.Boolean, note: Schema.optional(Schema.NullOr(Schema.String)) })
const Judgements = Schema.Record(Schema.Literals(BriefParts.ALL), Judgement)

export type Verdict = typeof Judgements.Type

/** Models put a fence or a sentence around their JSON. */
export const fromReply = (reply: string): Verdict | undefined =>
  Json.decode(Judgements, reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1))

export const isPassed = (verdict: Verdict): boolean => BriefParts.ALL.every((part) => verdict[part].ok)

export const toMarkdown = (verdict: Verdict): string => {
  const line = (part: BriefParts.Part): string => {
    const { ok, note } = verdict[part]
    return `- ${BriefParts.TITLES[part]}: ${ok ? "sufficient" : "insufficient"}. ${Text.clip(Text.plain(note ?? ""), 300)}`.trim()
  }
  return ["## Verification", ...BriefParts.ALL.map(line)].join("\n")
}
