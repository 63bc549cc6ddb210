/** The recipe lines that a call of make would run. Every target is taken to be out of date. */
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import * as Command from "../Command.ts"
import * as Options from "../Options.ts"
import * as Word from "../Word.ts"
import * as Inner from "../wrappers/Inner.ts"
import * as Makefile from "./Makefile.ts"
import * as MakeText from "./MakeText.ts"
import * as Source from "./Source.ts"

const FOLDER = "-C --directory"
const FILE = "-f --file --makefile"
const VALUED = `${FOLDER} ${FILE} -I -o -W -E --include-dir --old-file --what-if --eval`
const DRY_RUN = "-n --just-print --dry-run --recon -q --question -t --touch"

/** `@`, `-` and `+` before a recipe line are meant for make. */
const PREFIX = /^[\s@+-]*/

interface Target {
  readonly prerequisites: ReadonlyArray<string>
  readonly recipe: ReadonlyArray<Makefile.Line>
  readonly stem: string
}

/** A target's own rules and, if they have no recipe, the pattern rule that fits it most closely. */
const targetOf = (name: string, patterns: ReadonlyArray<string>, { rules }: Makefile.Makefile): Target => {
  const own = rules.get(name) ?? []
  const hasRecipe = own.some(({ recipe }) => recipe.length > 0)
  const fitting = hasRecipe ? undefined : patterns.find((it) => MakeText.stemOf(it, name) !== undefined)
  const pattern = fitting ?? own.find((rule) => rule.pattern !== undefined)?.pattern ?? ""
  const stem = MakeText.stemOf(pattern, name) ?? ""
  const all = [...(rules.get(fitting ?? "")?.slice(0, 1) ?? []), ...own]
  const prerequisites = all.flatMap((rule) => rule.prerequisites.map((needed) => needed.replace("%", () => stem)))
  // A rule for `%` alone fits its own prerequisites too, so they are not followed.
  return { prerequisites: fitting === "%" ? [] : prerequisites, recipe: all.flatMap(({ recipe }) => recipe), stem }
}

const escaped = ([name, { text }]: readonly [string, Word.Word]): readonly [string, string] => [
  name,
  text.replaceAll("$", "$$$$"),
]

export const steps = (command: Command.Command, start: string, context: Source.Context): ReadonlyArray<Inner.Inner> => {
  const given = Options.read(command.args, VALUED)
  const folder = Options.values(given, FOLDER).reduce<string | undefined>((from, to) => Command.pathOf(to, from), start)
  if (folder === undefined || Options.has(given, "-h --help -v --version")) return []
  const named = Word.texts(Options.values(given, FILE))
  const candidates = named.length > 0 ? named.map((name) => [name]) : [["GNUmakefile", "Makefile", "makefile"]]
  const sources = candidates.flatMap((names) => Source.first(folder, names, context) ?? [])
  if (sources.length === 0) return []

  const settings = Word.assignments(given.operands)
  // A number is the value of `-j` or `-l`.
  const goals = Word.texts(given.operands).filter((text) => !/=|^\d+$/.test(text))
  const isDry = Options.has(given, DRY_RUN)
  const passedOn = settings.map(([name, { text }]) => Text.quoteForShell(`${name}=${text}`))
  const own = {
    MAKE: ["make", ...(isDry ? ["-n"] : []), ...passedOn].join(" "),
    MAKECMDGOALS: goals.join(" "),
    CURDIR: folder,
    SHELL: "/bin/sh",
    RM: "rm -f",
    CC: "cc",
    CXX: "c++",
    AR: "ar",
  }
  const inherited = [...command.environment].flatMap(([name, value]) => (value ? [escaped([name, value])] : []))
  const { spend, isUsedUp } = Source.allowance()
  const defaults = new Map([...Object.entries(own), ...inherited])
  const makefile = Makefile.read(
    sources,
    { folder, overrides: new Map(settings.map(escaped)), defaults, spend },
    context,
  )
  const patterns = [...makefile.rules]
    .filter(([name, [rule]]) => name.includes("%") && rule !== undefined && rule.recipe.length > 0)
    .map(([name]) => name)
    .toSorted((one, other) => other.length - one.length)
  const visited = new Set<string>()

  const visit = (name: string, label: string, outer: ReadonlyMap<string, string>): ReadonlyArray<Inner.Inner> => {
    if (visited.has(name) || visited.size >= Source.MAX_TASKS) return []
    const { prerequisites, recipe, stem } = targetOf(name, patterns, makefile)
    if (prerequisites.length + recipe.length === 0) return []
    visited.add(name)
    const specific = new Map([...outer, ...(makefile.targetVariables.get(name) ?? [])])
    const all = prerequisites.join(" ")
    const automatic = new Map(
      Object.entries({ "@": name, "@D": Path.parent(name), "@F": Path.name(name), "*": stem }).concat([
        ["<", prerequisites[0] ?? ""],
        ["^", all],
        ["+", all],
        ["?", all],
      ]),
    )
    const isOverridden = (variable: string): boolean =>
      context.isSecret(variable) || settings.some(([it]) => it === variable)
    const lookUp = (variable: string): string | undefined =>
      automatic.get(variable) ??
      (isOverridden(variable) ? undefined : specific.get(variable)) ??
      makefile.scope.lookUp(variable)
    const expand = (text: string): string => MakeText.expand(text, { ...makefile.scope, lookUp })
    const environment = [...Source.exported([...makefile.exported].map((it) => [it, expand(`$(${it})`)])), ...settings]
    const lines = recipe
      // Even a dry run starts these lines.
      .filter(({ text }) => !isDry || /^[\s@-]*\+|\$[({]MAKE[)}]/.test(text))
      .flatMap(({ text, origin }) =>
        expand(text)
          .split(/(?<!\\)\n/)
          .map((line) => ({ text: line.replace(PREFIX, ""), origin })),
      )
    const shells = makefile.rules.has(".ONESHELL")
      ? lines.slice(0, 1).map(({ origin }) => ({ text: lines.map(({ text }) => text).join("\n"), origin }))
      : lines
    return [
      ...prerequisites.flatMap((needed) => visit(needed, label, specific)),
      ...shells.flatMap(({ text, origin }) =>
        Inner.script(text, { label, origin, environment, folder: Word.literal(folder) }),
      ),
    ]
  }

  const wanted = goals.length > 0 ? goals : MakeText.words(MakeText.expand("$(.DEFAULT_GOAL)", makefile.scope))
  const found = [
    ...makefile.immediate.flatMap(({ text, origin }) => Inner.script(text, { origin, folder: Word.literal(folder) })),
    ...wanted.flatMap((goal) => visit(goal, `make ${goal}`, new Map())),
  ]
  return isUsedUp() ? [] : found
}
