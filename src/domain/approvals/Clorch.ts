/** Turns Clorch's rules file into ours, and says where its meaning changes. */
import * as Result from "effect/Result"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import { isFor, type Rule } from "./ApprovalRules.ts"
import { cite, type Remark } from "./Remark.ts"
import * as RulesFile from "./RulesFile.ts"

export interface Conversion {
  /** The same file with the same comments and line numbers. What watchdeck cannot use is commented out. */
  readonly text: string
  readonly ruleCount: number
  readonly changes: ReadonlyArray<Remark>
}

/** An import that is offered to the user and not carried out yet. */
export interface Offer extends Conversion {
  readonly from: string
  readonly to: string
}

const changesOf = (rule: Rule): ReadonlyArray<string> => {
  const { action, pattern } = rule
  const onCommands = pattern !== undefined && isFor(rule, "Bash")
  const onFiles = pattern !== undefined && (isFor(rule, "Edit") || isFor(rule, "Write"))
  const isApproval = action === "approve"
  return [
    isApproval && "approves whenever a deck is open. Clorch needed YOLO for that",
    isApproval && onCommands && "the pattern must now match at the start of every command on a line",
    isApproval && onFiles && "the pattern is tried on the path alone, no longer on the content",
    action === "ask" && "waits for you, also in YOLO. Clorch approved it there",
    onCommands &&
      /^\^\w/.test(pattern.source) &&
      'now matches. In Clorch it never did, because it lacks the leading "$ "',
  ].filter((text) => text !== false)
}

export const convert = (source: string): Result.Result<Conversion, Remark> =>
  Result.flatMap(RulesFile.outline(source), ({ others, entries }) => {
    const dropped = entries.filter(({ rule }) => Result.isFailure(rule))
    const isDropped = (line: number): boolean =>
      others.some((field) => field.line === line) || dropped.some((entry) => entry.line <= line && line < entry.end)
    const text = RulesFile.tidy(source)
      .split("\n")
      .map((content, index) => (isDropped(index + 1) ? `# ${content}` : content))
      .join("\n")
    const changes = [
      ...others.flatMap(RulesFile.withoutEffect),
      ...entries.flatMap(({ line, rule }) =>
        Result.match(rule, {
          onSuccess: (kept) => changesOf(kept).map((change) => ({ line, text: change })),
          onFailure: (problem) => [{ ...problem, text: `left out: ${problem.text}` }],
        }),
      ),
    ].toSorted((one, other) => one.line - other.line)
    const converted = RulesFile.parse(text)
    return converted._tag === "Read"
      ? Result.succeed({ text, ruleCount: converted.rules.length, changes })
      : Result.fail(converted.problem)
  })

/** What `rules import` prints. */
export const describe = ({ from, to, ruleCount, changes }: Offer, isDryRun: boolean, home: string): string =>
  [
    `${isDryRun ? "Would import" : "Imported"} ${Text.count(ruleCount, "rule")} to ${Path.abbreviate(to, home)}.`,
    ...changes.map((change) => cite(Path.abbreviate(from, home), change)),
  ].join("\n")
