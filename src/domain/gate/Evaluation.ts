/** The gate itself: read the call, match the rules, and return the findings with the trace that led to them. */
import * as Result from "effect/Result"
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
import * as GateMessages from "./messages/GateMessages.ts"
import type { Hit, Rule, Scene, Sourced } from "./Rule.ts"
import * as Printer from "./secret/Printer.ts"

export interface Request extends Pick<Surroundings, "cwd" | "project"> {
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
  readonly findings: ReadonlyArray<Finding>
  readonly scene: Scene
  readonly matches: ReadonlyArray<Match>
}

const MAX_WORDS = 40
/** For each rule. More of the same tell nobody anything. */
const MAX_MATCHES = 20

/** Words fit to be shown: few, short, and without a token. */
export const shown = (words: ReadonlyArray<string>, language: Language): ReadonlyArray<string> =>
  words.slice(0, MAX_WORDS).map((word) => Text.clip(Shield.mask(word, language), 200))

type Trouble =
  | Problem
  | { readonly _tag: "NoCommand" | "TooSlow" }
  | { readonly _tag: "Fault"; readonly message: string }

/**
 * The finding for a call that could not be judged. Only `secret` is refused under every profile, so that is its class,
 * unless a best-effort reading has shown that the call is not outward.
 */
const unjudged = (trouble: Trouble, language: Language, mayRun = false): Finding => {
  const { reason, replacement } = GateMessages.unjudged[language][trouble._tag]
  const detail = "message" in trouble ? ` (${shown([trouble.message], language).join("")})` : ""
  return {
    class: mayRun ? "trap" : "secret",
    rule: ["TooLarge", "TooDeep", "TooSlow"].includes(trouble._tag) ? "gate.limit" : "gate.unreadable",
    kind: "unreadable",
    words: [],
    reason: `${reason}${detail}.`,
    replacement,
    origin: "built-in",
  }
}

export const tooSlow = (language: Language): Finding => unjudged({ _tag: "TooSlow" }, language)

const findingOf = (rule: Rule, hit: Hit, command: Command.Command, language: Language): Finding => {
  const { reason, replacement } = rule.advice[language]
  return {
    class: rule.class,
    rule: rule.id,
    kind: rule.kind,
    words: shown(hit.words ?? Command.words(command), language),
    reason: hit.detail ? `${reason} ${Text.clip(Shield.mask(hit.detail[language], language), 400)}` : reason,
    replacement,
    origin: rule.origin ?? "built-in",
  }
}

const match = (catalogue: Catalogue.Catalogue, scene: Scene, policy: GatePolicy): ReadonlyArray<Match> => {
  const counts = new Map<Rule, number>()
  return scene.commands.flatMap((command) =>
    catalogue.about(command).flatMap((rule) => {
      const count = counts.get(rule) ?? 0
      const hit = count < MAX_MATCHES && (rule.when?.(command, scene) ?? true)
      if (hit === false) return []
      counts.set(rule, count + 1)
      const finding = findingOf(rule, hit === true ? {} : hit, command, policy.language)
      return [
        {
          command,
          finding,
          exception: policy.exceptions.find(({ value }) => value.toLowerCase() === rule.id.toLowerCase()),
        },
      ]
    }),
  )
}

const read = (
  { tool, input, ...surroundings }: Call,
  isWatched: Scene["isWatched"],
): { readonly commands: Scene["commands"]; readonly problem?: Trouble | undefined } => {
  const call = ToolCall.decode({ tool, input })
  switch (call._tag) {
    case "Shell":
      return CommandLine.read(call.dialect, call.command, surroundings, isWatched)
    case "Incomplete":
      return { commands: [], problem: call.missing === "command" ? { _tag: "NoCommand" } : undefined }
    case "Other":
      return { commands: [] }
    default:
      return { commands: FileTools.commands(tool, call, surroundings) }
  }
}

const sceneOf = (
  call: Call,
  commands: Scene["commands"],
  { protectedBranches }: GatePolicy,
  isWatched: Scene["isWatched"],
): Scene => ({
  ...call,
  commands,
  flow: Flow.make(commands),
  isWatched,
  protectedBranches,
})

const judge = (call: Call, policy: GatePolicy): Evaluation => {
  const catalogue = Catalogue.withOwn(policy.rules)
  const isWatched = (program: string): boolean => catalogue.names(program) || Printer.isPrinter(program)
  const { commands, problem } = read(call, isWatched)
  const scene = sceneOf(call, commands, policy, isWatched)
  const matches = match(catalogue, scene, policy)

  // A loop, or a substitution inside `bash -c`, has one command read more than once.
  const distinct = new Map(
    matches
      .filter(({ exception }) => exception === undefined)
      .map(({ finding, command }) => [JSON.stringify([finding.rule, finding.words, command.folder]), finding]),
  )
  const found = [...distinct.values()]
  const mayRun = problem?._tag === "Syntax" && !found.some((finding) => finding.class === "outward")
  const findings = problem === undefined ? found : [unjudged(problem, policy.language, mayRun), ...found]
  return { findings, scene, matches }
}

/** A bug in the gate refuses the call. */
export const evaluate = (call: Call, policy: GatePolicy): Evaluation =>
  Result.getOrElse(
    Result.try(() => judge(call, policy)),
    (error) => ({
      findings: [unjudged({ _tag: "Fault", message: String(error) }, policy.language)],
      scene: sceneOf(call, [], policy, () => false),
      matches: [],
    }),
  )
