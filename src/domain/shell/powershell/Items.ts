/** The objects that PowerShell commands output, as words, where they can be known from the script alone. */
import * as Path from "../../base/Path.ts"
import type { Command } from "../Command.ts"
import * as KnownOutput from "../KnownOutput.ts"
import * as Names from "../Names.ts"
import * as Word from "../Word.ts"
import * as Cmdlet from "./Cmdlet.ts"

/** Without a limit, a short script could produce a huge number of values. */
const MAX_ITEMS = 32

const children = (command: Command): Word.Words | undefined => {
  const { args } = command
  const given = Cmdlet.paths(args)
  const names = Cmdlet.values(args, "-filter -include")
  if (given.length * names.length > MAX_ITEMS || given.some(({ text }) => /^env:/i.test(text))) return undefined
  const patterns = names.length > 0 ? names : [Word.literal("*")]
  const between = Cmdlet.has(args, "-recurse") ? "/**/" : "/"
  return (given.length > 0 ? given : [Word.literal(".")]).flatMap((start) =>
    start.isPattern && names.length === 0
      ? [start]
      : patterns.map((name) => ({
          ...Word.join([start, name], between),
          isPattern: true,
        })),
  )
}

const source = Names.table<(command: Command) => Word.Words | undefined>({
  "write-output": ({ args }) => args,
  "get-childitem": children,
  "get-item resolve-path convert-path new-item": ({ args }) =>
    Cmdlet.paths(args).filter(({ text }) => !/^env:/i.test(text)),
  "join-path": ({ args }) => [Word.join(Cmdlet.values(args, " -path -childpath"), "/")],
  "split-path": ({ args }) =>
    Cmdlet.has(args, "-leaf")
      ? []
      : Cmdlet.paths(args).map((path) => ({ ...path, text: Path.parent(path.text.replace(/^\/\/(?=[^/])/, "\\\\")) })),
  "new-temporaryfile": () => [Word.literal("/tmp/tmp.XXXXXX")],
})

const selects = Names.oneOf("where-object sort-object select-object")

const ofOne = (last: Command): Word.Words | undefined => {
  const sources = [last]
  let command = last
  for (let [before] = last.input.from; before && selects(command.program); [before] = command.input.from) {
    if (sources.push((command = before)) > MAX_ITEMS) return undefined
  }
  const printed = KnownOutput.by([command])
  const items = source(command.program)?.(command) ?? (printed && [printed])
  return items?.length ? items.map((item) => ({ ...item, variables: [], sources: [last] })) : undefined
}

export const of = (writers: ReadonlyArray<Command>): Word.Words | undefined => {
  const lists = writers.length > MAX_ITEMS ? [] : writers.map(ofOne)
  return lists.length === 0 || lists.includes(undefined) ? undefined : lists.flatMap((items) => items ?? [])
}
