/** What the model reads when its call does not run. The owner sees the same text. */
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import type { Finding } from "../gate/Finding.ts"
import * as GuardMessages from "./GuardMessages.ts"

const MOST_FINDINGS = 5

export type Cause = keyof typeof GuardMessages.refused.en

export const line = (finding: Finding, language: Language): string =>
  Text.plain(
    GuardMessages.finding[language](
      finding.rule,
      Text.clip(finding.words.join(" "), 200),
      finding.reason,
      finding.replacement,
    ),
  )

/** The text is one line, because the host shows the owner only the first line. */
export const explain = (cause: Cause, findings: ReadonlyArray<Finding>, language: Language): string =>
  [
    GuardMessages.refused[language][cause],
    ...new Set(findings.slice(0, MOST_FINDINGS).map((finding) => line(finding, language))),
  ].join(" ")
