/** Lets a general rule leave a command to the more specific ones, so that it is reported once. */
import * as Memo from "../base/Memo.ts"
import type { Command } from "../shell/Command.ts"
import * as CommandPattern from "./CommandPattern.ts"
import { patternsOf, type Rule, type Scene } from "./Rule.ts"

const matcherOf = Memo.byIdentity((rule: Rule) => CommandPattern.anyOf(patternsOf(rule)))

/** Whether one of the rules fires on the command. It parses all their patterns, so ask it last. */
export const isCovered = (rules: ReadonlyArray<Rule>, command: Command, scene: Scene): boolean =>
  rules.some((rule) => matcherOf(rule)(command) && rule.when?.(command, scene) !== false)
