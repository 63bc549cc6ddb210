/** The lines under the header that report a problem, or offer to import Clorch's rules. */
import * as Remark from "../../approvals/Remark.ts"
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import * as Label from "../Label.ts"
import type { Model, Tone } from "../Model.ts"

type Banner = readonly [text: string, tone: Tone]

const aboutRules = ({ setup: { rules, rulesPath, offer } }: Model): Banner | undefined => {
  const cite = (remark: Remark.Remark): string => Label.of(Remark.cite(Path.name(rulesPath), remark))
  if (rules._tag === "Broken") return [`Nothing is auto-approved. ${cite(rules.problem)}`, "bad"]
  if (rules.notes[0] !== undefined) return [cite(rules.notes[0]), "warning"]
  return offer && [`Clorch has ${Text.count(offer.ruleCount, "rule")}. Press I to review the import.`, "plain"]
}

const aboutSettings = ({ user }: Model["setup"]["sources"]): Banner | undefined =>
  user._tag === "Broken" ? [Label.of(`${Path.name(user.place)} is ignored: ${user.cause}`), "bad"] : undefined

const aboutYolo = ({ setup, isYolo }: Model): Banner | undefined =>
  setup.isYoloAnnounced && !isYolo ? ["YOLO IS ON in another deck.", "bad"] : undefined

export const of = (model: Model): ReadonlyArray<Banner> =>
  [aboutYolo(model), aboutRules(model), aboutSettings(model.setup.sources)].filter((banner) => banner !== undefined)
