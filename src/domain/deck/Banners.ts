/** The lines under the header that say what is wrong, or on offer. */
import * as ApprovalRules from "../approvals/ApprovalRules.ts"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import * as Label from "./Label.ts"
import type { Model, Tone } from "./Model.ts"

export interface Banner {
  readonly text: string
  readonly tone: Tone
}

const aboutRules = ({ setup: { rules, rulesPath, offer } }: Model): Banner | undefined => {
  const cite = (remark: ApprovalRules.Remark): string => Label.of(ApprovalRules.cite(Path.name(rulesPath), remark))
  if (rules._tag === "Broken") return { text: `Nothing is auto-approved. ${cite(rules.problem)}`, tone: "bad" }
  if (rules.notes[0] !== undefined) return { text: cite(rules.notes[0]), tone: "warning" }
  return (
    offer && {
      text: `Clorch has ${Text.count(offer.ruleCount, "rule")}. Press I to review the import.`,
      tone: "plain",
    }
  )
}

const aboutSettings = ({ setup: { sources } }: Model): Banner | undefined =>
  sources.user._tag === "Broken"
    ? { text: Label.of(`${Path.name(sources.user.place)} is ignored: ${sources.user.cause}`), tone: "bad" }
    : undefined

const aboutYolo = ({ setup, isYolo }: Model): Banner | undefined =>
  setup.isYoloAnnounced && !isYolo ? { text: "YOLO IS ON in another deck.", tone: "bad" } : undefined

export const of = (model: Model): ReadonlyArray<Banner> =>
  [aboutYolo(model), aboutRules(model), aboutSettings(model)].filter((banner) => banner !== undefined)
