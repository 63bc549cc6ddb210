/** The gate itself: read the call, match the rules, and return the findings with the trace that led to them. */
import * as Result from "effect/Result"
import * as Path from "../base/Path.ts"
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import * as Command from "../shell/Command.ts"
import * as CommandLine from "../shell/CommandLine.ts"
import type { Problem, Surroundings } from "../shell/Reader.ts"
import * as Shield from "../shield/Shield.ts"
import * as Catalogue from "./Catalogue.ts"
import * as FileTools from "./FileTools.ts"
import type { Finding } from "./Finding.ts"
import * as Flow from "./Flow.ts"
import type { GatePolicy } from "./GatePolicy.ts"
import * as InScript from "./InScript.ts"
import * as McpCall from "./mcp/McpCall.ts"
import * as GateMessages from "./messages/GateMessages.ts"
import type { Hit, Rule, Scene, Sourced } from "./Rule.ts"
import * as Printer from "./secret/Printer.ts"
import * as SecretName from "./secret/SecretName.ts"

export interface Request extends Pick<Scene, "cwd" | "project" | "peerEdits"> {
  readonly tool: string
  /** The tool's input as the host gave it. */
  readonly input?: unknown
}

export type Call = Request & Surroundings

export interface Match {
  readonly command: Command.Command
  readonly finding: Finding
  /** The setting that switches the rule off. */
  readonly exception: Sourced | undefined
}

export interface Evaluation {
  /** What is reported: a finding for `unreadable`, then one for each distinct match. */
  readonly findings: ReadonlyArray<Finding>
  readonly unreadable: Unreadable | undefined
  readonly scene: Scene
  readonly matches: ReadonlyArray<Match>
}

const MAX_WORDS = 40
/** Limit per rule, to keep the report short. */
export const MAX_MATCHES = 20

const QUICK_LENGTH = 2000

/** Whether the call is short, and has none of the expansions that turn a short line into a lot of work. */
export const isQuick = (request: Request): boolean =>
  JSON.stringify(request.input ?? "").length <= QUICK_LENGTH && !/[{$`]/.test(ToolCall.subject(request))

/** Prepares words for display: limits their number and length, and masks tokens. */
export const shown = (words: ReadonlyArray<string>, language: Language): ReadonlyArray<string> =>
  words.slice(0, MAX_WORDS).map((word) => Text.clip(Shield.mask(word, language), 200))

/** The finding that a call could not be checked, and why. No rule produces it, and no exception removes it. */
export type Unreadable =
  | Problem
  | { readonly _tag: "NoCommand" | "TooSlow" }
  | { readonly _tag: "Fault"; readonly message: string }

/**
 * An unreadable call is reported as `secret`, the only class that every profile refuses. A syntax error is only a
 * `trap` if the part that could be parsed has no outward command.
 */
export const report = (cause: Unreadable, found: ReadonlyArray<Finding>, language: Language): Finding => {
  const { reason, replacement } = GateMessages.unjudged[language][cause._tag]
  const detail = "message" in cause ? ` (${shown([cause.message], language).join("")})` : ""
  return {
    class: cause._tag === "Syntax" && !found.some((finding) => finding.class === "outward") ? "trap" : "secret",
    rule: ["TooLarge", "TooDeep", "TooSlow"].includes(cause._tag) ? "gate.limit" : "gate.unreadable",
    kind: "unreadable",
    words: [],
    reason: `${reason}${detail}.`,
    replacement,
    origin: "built-in",
  }
}

const findingOf = (rule: Rule, hit: Hit, command: Command.Command, language: Language): Finding => {
  const { reason, replacement } = (hit.advice ?? rule.advice)[language]
  return {
    class: rule.class,
    rule: rule.id,
    kind: rule.kind,
    words: shown(hit.words ?? Command.words(command), language),
    reason: hit.detail ? `${reason} ${Text.clip(Shield.mask(hit.detail[language], language), 400)}` : reason,
    replacement,
    origin: rule.origin ?? "built-in",
    ...(rule.action && { action: rule.action }),
    ...(hit.waiver && { waiver: hit.waiver }),
    ...(hit.clause && { clause: Text.clip(Shield.mask(hit.clause[language], language), 600) }),
    ...(hit.needsTrustIn && { needsTrustIn: hit.needsTrustIn }),
  }
}

/** Adds the file and line to the finding of a command that comes from a script. */
const located = (finding: Finding, { script }: Command.Command, scene: Scene, language: Language): Finding => {
  if (script === undefined) return finding
  const { file, line } = InScript.placeOf(script, scene)
  const place = { file: shown([file], language).join(""), line }
  const sentence = InScript.sentence[language](place, Text.clip(finding.words.join(" "), 160))
  return { ...finding, script: place, reason: `${finding.reason} ${sentence}` }
}

const match = (catalogue: Catalogue.Catalogue, scene: Scene, policy: GatePolicy): ReadonlyArray<Match> => {
  const counts = new Map<Rule, number>()
  return scene.commands.flatMap((command) =>
    catalogue.about(command).flatMap((rule) => {
      const count = counts.get(rule) ?? 0
      const hit = count < MAX_MATCHES && (rule.when?.(command, scene) ?? true)
      if (hit === false || InScript.isPlumbing(rule, command, scene)) return []
      // A waived match does not count, so that it cannot hide a later one that is not waived.
      if (hit === true || hit.waiver === undefined) counts.set(rule, count + 1)
      const finding = findingOf(rule, hit === true ? {} : hit, command, policy.language)
      const exception = policy.exceptions.find(({ value }) => value.toLowerCase() === rule.id.toLowerCase())
      return [{ command, finding: located(finding, command, scene, policy.language), exception }]
    }),
  )
}

/** A command in a loop, or in a substitution inside `bash -c`, is parsed more than once. It is waived only if it is each time. */
export const distinct = (matches: ReadonlyArray<Match>): ReadonlyArray<Finding> => {
  const found = new Map<string, Finding>()
  for (const { finding, command } of matches.filter(({ exception }) => exception === undefined)) {
    const key = JSON.stringify([finding.rule, finding.words, command.folder, finding.needsTrustIn])
    if (finding.waiver === undefined || !found.has(key)) found.set(key, finding)
  }
  return [...found.values()]
}

type Reading = { readonly commands: Scene["commands"]; readonly problem?: Unreadable | undefined }

const read = ({ tool, input, ...surroundings }: Call, isWatched: Scene["isWatched"]): Reading => {
  const call = ToolCall.decode({ tool, input })
  switch (call._tag) {
    case "Shell":
      return CommandLine.read(call.dialect, call.command, surroundings, isWatched, SecretName.isSecretToPrint)
    case "Incomplete":
      return { commands: [], problem: call.missing === "command" ? { _tag: "NoCommand" } : undefined }
    case "External":
      return McpCall.read(call, surroundings, isWatched)
    case "Other":
      return { commands: [] }
    default:
      return { commands: FileTools.commands(tool, call, surroundings) }
  }
}

const judge = (call: Call, policy: GatePolicy, failed?: Reading): Evaluation => {
  const catalogue = Catalogue.withOwn(failed ? [] : policy.rules)
  const isWatched = (program: string): boolean => catalogue.names(program) || Printer.isPrinter(program)
  const { commands, problem: unreadable } = failed ?? read(call, isWatched)
  const scene = { ...call, commands, flow: Flow.make(commands), isWatched, protectedBranches: policy.protectedBranches }
  const matches = match(catalogue, scene, policy)

  const found = distinct(matches)
  const findings = unreadable === undefined ? found : [report(unreadable, found, policy.language), ...found]
  return { findings, unreadable, scene, matches }
}

/** A bug in the gate makes the call unreadable, so that it is refused. */
export const evaluate = (given: Call, policy: GatePolicy): Evaluation => {
  const { platform } = given.folders
  const call = { ...given, cwd: Path.native(given.cwd, platform), project: Path.native(given.project, platform) }
  return Result.getOrElse(
    Result.try(() => judge(call, policy)),
    (error) => judge(call, policy, { commands: [], problem: { _tag: "Fault", message: String(error) } }),
  )
}
