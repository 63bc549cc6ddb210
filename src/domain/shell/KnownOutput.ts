/** What a command prints, if that can be known from the line alone. */
import * as Path from "../base/Path.ts"
import type { Command } from "./Command.ts"
import * as Names from "./Names.ts"
import * as Options from "./Options.ts"
import * as Word from "./Word.ts"

const unescaped = (word: Word.Word): Word.Word => ({
  ...word,
  text: word.text.replaceAll("\\n", "\n").replaceAll("\\t", "\t"),
})

const echo = ({ args }: Command): Word.Word => {
  const start = args.findIndex(({ text }) => !/^-[neE]+$/.test(text))
  return unescaped(Word.join(start < 0 ? [] : args.slice(start), " "))
}

const MAX_FORMAT_REPEATS = 64

const printf = ({ args }: Command): Word.Word | undefined => {
  const [format, ...values] = Options.leading(args, "-v").operands
  if (format === undefined) return undefined
  const [head = "", ...tails] = format.text.split(/%[-\d.]{0,8}[sbdq]/)
  const repeats = tails.length === 0 ? 1 : Math.max(1, Math.ceil(values.length / tails.length))
  if (repeats > MAX_FORMAT_REPEATS) return Word.join(values, "\n")
  const pieces = Array.from({ length: repeats }, (_, round) => [
    { ...format, text: head },
    ...tails.flatMap((tail, slot) => [values[round * tails.length + slot] ?? Word.literal(""), Word.literal(tail)]),
  ])
  return unescaped(Word.join(pieces.flat()))
}

const MAX_FOUND = 16

/** The results of `find`, as patterns that match the name at any depth. Their `sources` name the `find` command. */
export const found = (command: Command): Word.Words => {
  const args = command.args.filter(({ text }) => !/^-[HLP]$/.test(text))
  const end = args.findIndex(({ text }) => /^[-(!]/.test(text))
  const starts = end < 0 ? args : args.slice(0, end)
  const names = args.filter(
    (_, index) =>
      /^-i?(name|path|wholename)$/.test(args[index - 1]?.text ?? "") &&
      !/^(!|-not)$/.test(args[index - 2]?.text ?? "") &&
      !(args[index + 1]?.text === "-prune" && /^-or?$/.test(args[index + 2]?.text ?? "")),
  )
  return (starts.length > 0 ? starts : [Word.literal(".")]).flatMap((start) =>
    (names.length > 0 && names.length <= MAX_FOUND ? names : [Word.literal("*")]).map((name) => ({
      ...Word.join([start, name], "/**/"),
      isPattern: true,
      sources: [command],
    })),
  )
}

const passOn = ({ args, input }: Command): Word.Word | undefined =>
  args.every(({ text }) => text.startsWith("-")) ? input.text : undefined

/** For the tools with which a script finds its own folder. */
const ofPath =
  (change: (path: string) => string) =>
  ({ args }: Command): Word.Word | undefined => {
    const [path, ...more] = Options.read(args).operands
    return path?.isKnown && more.length === 0 ? { ...path, text: change(path.text) } : undefined
  }

const located = ({ args }: Command): Word.Word | undefined => {
  const { operands } = Options.read(args)
  return operands.length > 0 ? { ...Word.join(operands, "\n"), isKnown: false } : undefined
}

/** In a script, an absolute path is taken to have no links in it. */
const resolved = (command: Command): Word.Word | undefined => {
  const path = command.script && ofPath(Path.normalise)(command)
  return path && Path.isAbsolute(path.text) ? { ...path, isAssumed: true } : located(command)
}

const printer = Names.table<(command: Command) => Word.Word | undefined>({
  "echo write-output": echo,
  printf,
  "cat sort uniq": passOn,
  tee: ({ input }) => input.text,
  "pwd get-location": ({ folder }) => (folder === undefined ? undefined : Word.literal(folder)),
  mktemp: () => Word.literal("/tmp/tmp.XXXXXX"),
  find: (command) => Word.join(found(command), "\n"),
  "which command type whence ls": located,
  "realpath readlink": resolved,
  dirname: ofPath((path) => (path.includes("/") ? Path.parent(path) : ".")),
  basename: ofPath(Path.name),
})

/** The joint output of some commands, if that of each one is known. */
export const by = (all: ReadonlyArray<Command>): Word.Word | undefined => {
  const writers = all.filter(({ program }) => program !== "cd")
  const outputs = writers.flatMap((command) => printer(command.program)?.(command) ?? [])
  return outputs.length > 0 && outputs.length === writers.length ? Word.join(outputs, "\n") : undefined
}
