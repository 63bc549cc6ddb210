/** Tells which files the expression of a `find` command may act on. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Word from "../../shell/Word.ts"
import * as Wildcard from "./Wildcard.ts"

export interface Candidate {
  /** As `find` would print it. */
  readonly shown: string
  readonly kind: string
}

/** A test that the gate cannot make, such as `-mtime`, may both pass and fail. */
interface Outcome {
  readonly mayPass: boolean
  readonly mayFail: boolean
  /** An action such as `-delete` or `-print` may be reached. */
  readonly mayAct: boolean
  /** `-prune` is certain to be reached. */
  readonly prunes: boolean
}

type Test = (candidate: Candidate) => Outcome

const certain = (passes: boolean): Outcome => ({ mayPass: passes, mayFail: !passes, mayAct: false, prunes: false })
const uncertain: Outcome = { ...certain(true), mayFail: true }

const negated = (outcome: Outcome): Outcome => ({ ...outcome, mayPass: outcome.mayFail, mayFail: outcome.mayPass })

const not =
  (test: Test): Test =>
  (candidate) =>
    negated(test(candidate))

const all =
  (tests: ReadonlyArray<Test>): Test =>
  (candidate) =>
    tests.reduce((left, test) => {
      if (!left.mayPass) return left
      const right = test(candidate)
      return {
        mayPass: right.mayPass,
        mayFail: left.mayFail || right.mayFail,
        mayAct: left.mayAct || right.mayAct,
        prunes: left.prunes || (!left.mayFail && right.prunes),
      }
    }, certain(true))

const isAction = Names.oneOf("-delete -print -print0 -printf -exec -execdir -ok -okdir")
const isAlwaysTrue = Names.oneOf(
  "-depth -d -xdev -mount -follow -noleaf -daystart -true -maxdepth -mindepth -regextype",
)
const takesNoValue = Names.oneOf(`-delete -print -print0 -prune -depth -d -xdev -mount -follow -noleaf -daystart -true
  -false -empty -readable -writable -executable -nouser -nogroup -ls -quit`)
const LETTERS: Readonly<Record<string, string>> = { file: "f", dir: "d", link: "l" }

const primary = (name: string, value: Word.Word | undefined): Test => {
  if (isAction(name)) return () => ({ ...certain(true), mayFail: /^-(exec|ok)/.test(name), mayAct: true })
  if (name === "-prune") return () => ({ ...certain(true), prunes: true })
  if (isAlwaysTrue(name)) return () => certain(true)
  if (!value?.isKnown || value.text.includes("\\")) return () => uncertain
  if (name === "-type") return ({ kind }) => certain(value.text.includes(LETTERS[kind] ?? "?"))
  if (!/^-i?(name|path|wholename)$/.test(name)) return () => uncertain
  const fold = (text: string): string => (name.startsWith("-i") ? text.toLowerCase() : text)
  const fits = Wildcard.matcher(fold(value.text))
  const isName = /^-i?name$/.test(name)
  return ({ shown }) => certain(fits(fold(isName ? shown.slice(shown.lastIndexOf("/") + 1) : shown)))
}

/** Takes words from the front of `words`, up to a closing parenthesis. */
const expression = (words: Array<Word.Word>): Test => {
  const factor = (name: string): Test => {
    if (name === "!" || name === "-not") return not(factor(words.shift()?.text ?? ""))
    if (name === "(") return expression(words)
    if (!/^-(exec|ok)(dir)?$/.test(name)) return primary(name, takesNoValue(name) ? undefined : words.shift())
    const end = words.findIndex(({ text }) => text === ";" || text === "+")
    words.splice(0, end < 0 ? words.length : end + 1)
    return primary(name, undefined)
  }
  const choices: Array<Array<Test>> = [[]]
  for (let word = words.shift(); word !== undefined && word.text !== ")"; word = words.shift())
    if (Names.has("-o -or", word.text)) choices.push([])
    else if (!Names.has("-a -and", word.text)) choices.at(-1)?.push(factor(word.text))
  return not(all(choices.map((tests) => not(all(tests)))))
}

export interface Search {
  readonly starts: Word.Words
  readonly selects: (candidate: Candidate, depth: number) => boolean
  readonly enters: (candidate: Candidate, depth: number) => boolean
  /** False if it follows links, or is too long to read. */
  readonly isReadable: boolean
}

const MAX_WORDS = 500

export const read = ({ args: given }: Command): Search => {
  const args = given.filter(({ text }) => !/^-[HLPE]$/.test(text))
  const end = args.findIndex(({ text }) => /^[-(!]/.test(text))
  const [starts, words] = end < 0 ? [args, []] : [args.slice(0, end), args.slice(end, end + MAX_WORDS)]
  const has = (names: string): boolean => given.some(({ text }) => Names.has(names, text))
  const depthAfter = (name: string): number => Number(words.find((_, index) => words[index - 1]?.text === name)?.text)
  const [least, most] = [depthAfter("-mindepth"), depthAfter("-maxdepth")]
  const printsAll = !words.some(({ text }) => isAction(text))
  // `-delete` implies `-depth`, under which `-prune` does nothing.
  const canPrune = !has("-delete -depth")
  const test = expression([...words])
  return {
    starts: starts.length > 0 ? starts : [Word.literal(".")],
    selects: (candidate, depth) =>
      !(depth < least || depth > most) && test(candidate)[printsAll ? "mayPass" : "mayAct"],
    enters: (candidate, depth) => !(depth >= most) && !(canPrune && !(depth < least) && test(candidate).prunes),
    isReadable: !has("-L -follow ,") && args.length <= MAX_WORDS,
  }
}
