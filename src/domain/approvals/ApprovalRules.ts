/** The user's approval rules, and which of them matches a request. */
import * as Line from "../base/Line.ts"
import type { Folders } from "../base/System.ts"
import * as Text from "../base/Text.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import type { Request } from "../sessions/Request.ts"
import type { Remark } from "./Remark.ts"
import type { RulePattern } from "./RulePattern.ts"
import * as RuleSubject from "./RuleSubject.ts"

export const ACTIONS = ["approve", "deny", "ask"] as const
export type Action = (typeof ACTIONS)[number]

export interface Rule {
  /** Where it starts in its file. */
  readonly line: number
  readonly tools: ReadonlyArray<string>
  readonly action: Action
  /** Without one, the rule matches every request of its tools. */
  readonly pattern?: RulePattern
}

export type ApprovalRules =
  /** `notes` name the entries that have no effect. A missing file has no rules. */
  | { readonly _tag: "Read"; readonly rules: ReadonlyArray<Rule>; readonly notes: ReadonlyArray<Remark> }
  /** Nothing is approved, not even by YOLO, because the deny rules are unknown. */
  | { readonly _tag: "Broken"; readonly problem: Remark }

export const isFor = ({ tools }: Rule, tool: string): boolean =>
  tools.some((name) => name.toLowerCase() === tool.toLowerCase())

/** A deny or ask rule for Bash applies to every tool that runs commands. */
const concerns = (rule: Rule, tool: string): boolean =>
  isFor(rule, tool) || (rule.action !== "approve" && ToolCall.isShell(tool) && isFor(rule, "Bash"))

const matches = ({ action, pattern }: Rule, subject: RuleSubject.RuleSubject): boolean =>
  pattern === undefined ||
  (action === "approve" ? RuleSubject.isCovered(subject, pattern.regex) : RuleSubject.isTouched(subject, pattern.regex))

export const firstMatch = (rules: ReadonlyArray<Rule>, request: Request, folders: Folders): Rule | undefined => {
  const forTool = rules.filter((rule) => concerns(rule, request.tool))
  if (forTool.length === 0) return undefined
  const subject = RuleSubject.of(request, folders)
  return forTool.find((rule) => matches(rule, subject))
}

export const table = (rules: ReadonlyArray<Rule>, path: string): string =>
  rules.length === 0
    ? `No rules in ${path}.`
    : Line.table([
        ["LINE", "ACTION", "TOOLS", "PATTERN"],
        ...rules.map(({ line, action, tools, pattern }) =>
          [String(line), action, tools.join(", "), pattern?.source ?? ""].map(Text.plain),
        ),
      ])

/** These fields are public. */
export const json = (rule: Rule): object => ({ ...rule, pattern: rule.pattern?.source ?? null })
