/** The owner's standing answers, and what they say about a request. */
import * as ToolInput from "../guard/ToolInput.ts"
import type { Folders } from "../host/Folders.ts"
import * as Table from "../screen/Table.ts"
import * as Text from "../text/Text.ts"
import type { Pattern } from "./Pattern.ts"
import type { Remark } from "./Remark.ts"
import type { Request } from "./Request.ts"
import * as Subject from "./Subject.ts"

export const ACTIONS = ["approve", "deny", "ask"] as const
export type Action = (typeof ACTIONS)[number]

export interface Rule {
  /** Where it starts in its file. */
  readonly line: number
  readonly tools: ReadonlyArray<string>
  readonly action: Action
  /** Without one, the rule matches every request of its tools. */
  readonly pattern: Pattern | undefined
}

export type Rules =
  /** `notes` name what the file says in vain. A missing file has no rules. */
  | { readonly _tag: "Read"; readonly rules: ReadonlyArray<Rule>; readonly notes: ReadonlyArray<Remark> }
  /** Approves nothing, and holds YOLO back too: its deny rules are unknown. */
  | { readonly _tag: "Broken"; readonly problem: Remark }

export const isFor = ({ tools }: Rule, tool: string): boolean =>
  tools.some((name) => name.toLowerCase() === tool.toLowerCase())

/** An objection to a command holds whichever tool would run it. */
const concerns = (rule: Rule, tool: string): boolean =>
  isFor(rule, tool) || (rule.action !== "approve" && ToolInput.isShell(tool) && isFor(rule, "Bash"))

const matches = ({ action, pattern }: Rule, subject: Subject.Subject): boolean =>
  pattern === undefined ||
  (action === "approve" ? Subject.isCovered(subject, pattern.regex) : Subject.isTouched(subject, pattern.regex))

export const firstMatch = (rules: ReadonlyArray<Rule>, request: Request, folders: Folders): Rule | undefined => {
  const forTool = rules.filter((rule) => concerns(rule, request.tool))
  if (forTool.length === 0) return undefined
  const subject = Subject.of(request, folders)
  return forTool.find((rule) => matches(rule, subject))
}

export const table = (rules: ReadonlyArray<Rule>, path: string): string =>
  rules.length === 0
    ? `No rules in ${path}.`
    : Table.format([
        ["LINE", "ACTION", "TOOLS", "PATTERN"],
        ...rules.map(({ line, action, tools, pattern }) =>
          [String(line), action, tools.join(", "), pattern?.source ?? ""].map(Text.plain),
        ),
      ])

/** These fields are public. */
export const json = (rule: Rule): object => ({ ...rule, pattern: rule.pattern?.source ?? null })
