/** Walks Bash's syntax tree in the order in which the shell would run it. */
import { parse } from "unbash"
import type * as Syntax from "unbash"
import * as KnownOutput from "../KnownOutput.ts"
import * as Names from "../Names.ts"
import type { Frame, Reader, Writers } from "../Reader.ts"
import * as ScriptLine from "../ScriptLine.ts"
import * as ShellState from "../ShellState.ts"
import * as Word from "../Word.ts"
import * as Conditions from "./Conditions.ts"
import * as Expansion from "./Expansion.ts"
import * as Redirections from "./Redirections.ts"
import * as Zsh from "./Zsh.ts"

type Node = Syntax.Statement["command"] | Syntax.CompoundList

/** A loop body is read once per item, as long as nested loops stay within this many rounds in total. */
const MAX_ROUNDS = 32
/** How many commands of a chain of `&&` are remembered. */
const MAX_SUCCESSES = 16

/** Claude Code runs a line in the user's shell, which may be zsh. */
const parseEither = (source: string): Syntax.ParsedScript => {
  const tree = parse(source)
  const translated = tree.errors?.length ? parse(Zsh.toBash(source)) : tree
  return translated.errors?.length ? tree : translated
}

const inChild = (frame: Frame): Frame => ({ ...frame, scope: ShellState.child(frame.scope) })

const inLoop = (frame: Frame): Frame => ({ ...frame, via: [...frame.via, "loop"] })

const repeated = (frame: Frame): Frame => ({ ...inLoop(frame), isRepeated: true })

/** These are assumed to succeed, so the command after `&&` certainly runs. */
const isSure = (node: Node): boolean =>
  node.type === "Command" && (!node.name?.value || Names.has("cd pushd mkdir export true", node.name.value))

/** The commands whose success matters to those after them. */
const isNoted = Names.oneOf("git cd pushd")

export const read = (source: string, start: Frame, reader: Reader, origin?: ScriptLine.ScriptLine): Writers => {
  const locate = origin && ScriptLine.locator(source, origin)
  /** The shells and functions of a script that have certainly reached `exit` or `return`. */
  const ended = new Set<ShellState.ShellState>()

  const script = (tree: Syntax.ParsedScript | undefined, frame: Frame): Writers => {
    const message = tree?.errors?.[0]?.message
    if (tree === undefined || message?.includes("depth exceeded")) reader.report({ _tag: "TooDeep" }, frame)
    else if (message !== undefined) reader.report({ _tag: "Syntax", message }, frame)
    return statements(tree?.commands ?? [], frame)
  }

  const context = (frame: Frame): Expansion.Context => ({
    reader,
    frame,
    substitute: (tree, inner) => reader.nested(() => script(tree, inChild(inner))),
  })

  const statements = (list: ReadonlyArray<Syntax.Statement>, frame: Frame): Writers =>
    list.flatMap(({ command, background }) => walk(command, background ? inChild(frame) : frame))

  const branches = (bodies: ReadonlyArray<Node | undefined>, frame: Frame): Writers =>
    bodies.flatMap((body) => (body === undefined ? [] : ShellState.perhaps(frame, (branch) => walk(body, branch))))

  const assigned = ({ name, value, append }: Syntax.Assignment, frame: Frame): Word.Words => {
    const before = append ? (ShellState.lookUp(frame.scope, name) ?? [Word.unknown(`$${name}`)]) : []
    if (!reader.afford(before.length)) return []
    if (value.type !== "Word")
      return [...before, ...value.elements.flatMap((element) => Expansion.fields(element, context(frame)))]
    const word = Word.join([...before, Expansion.single(value, context(frame))])
    return [frame.script !== undefined && word.isKnown && reader.isSecret(name) ? Word.unknown(`$${name}`) : word]
  }

  const spelled = ([name, value]: readonly [string, Word.Word]) => Word.join([Word.literal(`${name}=`), value])

  const simple = (node: Syntax.Command, outer: Frame): Writers => {
    const words = (node.name === undefined ? [] : [node.name, ...node.args]).flatMap((word) =>
      word.type === "Word"
        ? Expansion.fields(word, context(outer))
        : [spelled([word.name, Word.join(assigned(word, outer), " ")])],
    )
    const frame = Redirections.apply(node.redirects, context(outer))
    const settings = node.prefix.flatMap((item) => {
      if (item.type !== "Assignment") return []
      const value = assigned(item, outer)
      if (words.length === 0) outer.scope.variables.set(item.name, value)
      return [[item.name, Word.join(value, " ")] as const]
    })
    // `$(< file)` is Bash's own `cat`.
    if (words.length + settings.length === 0 && frame.input.file) return reader.run([Word.literal("cat")], frame)
    if (frame.script !== undefined && Names.has("exit return", words[0]?.text)) ended.add(frame.scope)
    if (words.length === 0) return nameless(settings.map(spelled), frame)
    if (settings.length === 0 || !reader.afford(frame.scope.environment.size)) return reader.run(words, frame)
    const own = inChild(frame)
    ShellState.setEnvironment(own.scope, settings)
    const writers = reader.run(words, own)
    // The variables last for this command only, but what a builtin does to the shell stays.
    for (const [name] of settings) own.scope.variables.delete(name)
    ShellState.absorb(frame.scope, { ...own.scope, environment: frame.scope.environment }, true)
    return writers
  }

  const pipeline = ({ commands }: Syntax.Pipeline, frame: Frame): Writers =>
    commands.reduce<Writers>((from, stage, index) => {
      const input = index === 0 ? frame.input : { from, text: KnownOutput.by(from) }
      const output = index === commands.length - 1 ? frame.output : "passed"
      return walk(stage, { ...(commands.length > 1 ? inChild(frame) : frame), input, output })
    }, [])

  const andOr = ({ commands, operators }: Syntax.AndOr, frame: Frame): Writers => {
    let branch: Frame | undefined
    let last: Writers = []
    let { afterSuccessOf } = frame
    let outcome: Conditions.Outcome = "open"
    const writers = commands.flatMap((node, index) => {
      const isFallback = operators[index - 1] === "||"
      const before = commands[index - 1]
      if (outcome === (isFallback ? "holds" : "fails")) return []
      const isCertain = outcome !== "open" && branch === undefined
      const own = Conditions.of(node, context(branch ?? frame))
      outcome = index === 0 ? own : Conditions.combine(outcome, operators[index - 1], own)
      if (isCertain) return (last = walk(node, frame))
      if (isFallback && branch !== undefined) ShellState.absorb(frame.scope, branch.scope, false)
      if (isFallback || (branch === undefined && before !== undefined && !isSure(before))) branch = inChild(frame)
      if (isFallback) afterSuccessOf = frame.afterSuccessOf
      const afterFailureOf = isFallback ? last : frame.afterFailureOf
      const hadEnded = ended.has(frame.scope)
      last = walk(node, { ...(branch ?? frame), afterFailureOf, afterSuccessOf })
      const [step] = last
      if (!isFallback && node.type === "Command" && step?.via.length === frame.via.length && isNoted(step.program))
        afterSuccessOf = [...(afterSuccessOf ?? []), step].slice(-MAX_SUCCESSES)
      // Success is only assumed here, which is not enough to leave the rest of the script unread.
      if (index > 0 && !hadEnded) ended.delete(frame.scope)
      return last
    })
    if (branch !== undefined) ShellState.absorb(frame.scope, branch.scope, false)
    return writers
  }

  const loop = ({ name, wordlist, body }: Syntax.For | Syntax.Select, frame: Frame): Writers => {
    const items =
      wordlist?.flatMap((word) => Expansion.fields(word, context(frame))) ?? ShellState.lookUp(frame.scope, "@")
    const all = Word.unknown(`$${name.value}`, Word.join(items ?? []))
    const rounds = items !== undefined && items.length > 0 && items.length * frame.rounds <= MAX_ROUNDS ? items : [all]
    return rounds.flatMap((item) =>
      ShellState.perhaps(
        {
          ...frame,
          rounds: frame.rounds * rounds.length,
          isRepeated: frame.isRepeated || !item.isKnown || item.isPattern,
        },
        (round) => {
          round.scope.variables.set(name.value, [item])
          return walk(body, round)
        },
      ),
    )
  }

  /** Reads the parts of an `if` that can run. A part that certainly runs changes the shell for certain. */
  const conditional = (node: Syntax.If, frame: Frame): Writers => {
    const parts = [node, ...node.elif]
    const writers: Array<Writers> = []
    for (const [index, { clause, then }] of parts.entries()) {
      const outcome = Conditions.of(clause, context(frame))
      writers.push(walk(clause, frame))
      if (outcome === "holds") return [...writers.flat(), ...walk(then, frame)]
      if (outcome === "fails") continue
      const others = parts.slice(index + 1).flatMap((part) => [part.clause, part.then])
      return [...writers.flat(), ...branches([then, ...others, node.else], frame)]
    }
    return [...writers.flat(), ...(node.else ? walk(node.else, frame) : [])]
  }

  /** A script's loop over its arguments is read round by round. Any other `while` is read once. */
  const whileLoop = ({ kind, clause, body }: Syntax.While, frame: Frame): Writers => {
    const writers: Array<Writers> = []
    const isOverArguments =
      kind === "while" &&
      frame.script !== undefined &&
      frame.rounds === 1 &&
      /\$[#1]/.test(source.slice(clause.pos, clause.end)) &&
      !/\b(break|continue)\b/.test(source.slice(body.pos, body.end))
    for (let round = 0; isOverArguments && round < MAX_ROUNDS; round++) {
      const outcome = Conditions.of(clause, context(frame))
      if (outcome === "fails" || ended.has(frame.scope)) return writers.flat()
      if (outcome === "open") break
      writers.push(walk(body, { ...inLoop(frame), rounds: MAX_ROUNDS }))
    }
    return [...writers.flat(), ...walk(clause, repeated(frame)), ...branches([body], repeated(frame))]
  }

  const nameless = (words: Word.Words, frame: Frame): Writers => reader.run([Word.literal(""), ...words], frame)

  const walk = (node: Node, outer: Frame): Writers => {
    if (!reader.afford(1) || ended.has(outer.scope)) return []
    const frame = locate === undefined ? outer : { ...outer, script: locate(node.pos) }
    switch (node.type) {
      case "Command":
        return simple(node, frame)
      case "Pipeline":
        return pipeline(node, frame)
      case "AndOr":
        return andOr(node, frame)
      case "CompoundList":
        return reader.nested(() => statements(node.commands, frame))
      case "BraceGroup":
        return walk(node.body, frame)
      case "Subshell":
      case "Coproc":
        return walk(node.body, inChild(frame))
      case "Redirected":
        return walk(node.command, Redirections.apply(node.redirects, context(frame)))
      case "If":
        return conditional(node, frame)
      case "While":
        return whileLoop(node, frame)
      case "For":
      case "Select":
        return loop(node, inLoop(frame))
      case "ArithmeticFor":
        for (const part of [node.initialize, node.test, node.update])
          if (part !== undefined) nameless(Expansion.within(part, context(frame)), frame)
        return branches([node.body], repeated(frame))
      case "Case": {
        const chosen = Conditions.chosen(node, context(frame))
        if (chosen !== undefined) return chosen.flatMap(({ body }) => walk(body, frame))
        const words = [node.word, ...node.items.flatMap(({ pattern }) => pattern)]
        const bodies = node.items.map(({ body }) => body)
        const tested = words.map((word) => Expansion.single(word, context(frame)))
        return [...nameless(tested, frame), ...branches(bodies, frame)]
      }
      case "TestCommand":
      case "ArithmeticCommand":
        return nameless(Expansion.within(node, context(frame)), frame)
      case "Function":
        reader.define(node.name.value, (call) => walk(node.body, call))
        return []
    }
  }

  return script(parseEither(source), start)
}
