/** The owner's standing answers, and what they say about a request. */
import type { Request } from "./Request.ts"
import * as Subject from "./Subject.ts"

export const ACTIONS = ["approve", "deny", "ask"] as const
export type Action = (typeof ACTIONS)[number]

export interface Rule {
  /** Where it starts in its file. */
  readonly line: number
  /** In lower case. */
  readonly tools: ReadonlyArray<string>
  readonly action: Action
  /** Without one, the rule matches every request of its tools. */
  readonly pattern: RegExp | undefined
}

export interface Remark {
  readonly line: number
  readonly text: string
}

export type Rules =
  /** `notes` name what the file says in vain. A missing file has no rules. */
  | { readonly _tag: "Read"; readonly rules: ReadonlyArray<Rule>; readonly notes: ReadonlyArray<Remark> }
  /** Approves nothing, and holds YOLO back too: its deny rules are unknown. */
  | { readonly _tag: "Broken"; readonly problem: Remark }

export const cite = (path: string, { line, text }: Remark): string => `${path}:${line}: ${text}`

const matches = ({ action, pattern }: Rule, subject: Subject.Subject): boolean =>
  pattern === undefined ||
  (action === "approve" ? Subject.isCovered(subject, pattern) : Subject.isTouched(subject, pattern))

export const firstMatch = (rules: ReadonlyArray<Rule>, request: Request): Rule | undefined => {
  const forTool = rules.filter(({ tools }) => tools.includes(request.tool.toLowerCase()))
  if (forTool.length === 0) return undefined
  const subject = Subject.of(request)
  return forTool.find((rule) => matches(rule, subject))
}
