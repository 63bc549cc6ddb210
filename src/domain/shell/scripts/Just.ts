/** The recipe lines that a call of just would run. */
import * as Path from "../../base/Path.ts"
import * as Command from "../Command.ts"
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import * as Word from "../Word.ts"
import * as Inner from "../wrappers/Inner.ts"
import * as Justfile from "./Justfile.ts"
import * as ScriptFile from "./ScriptFile.ts"
import * as Source from "./Source.ts"

const VALUED = "-f --justfile -d --working-directory -E --dotenv-path --dotenv-filename --shell --shell-arg --color"
const RUNS_NOTHING = `-n --dry-run -l --list -s --show --summary --dump --evaluate --variables --fmt --init -e --edit
  --groups --choose --completions --usage -h --help -V --version`

type Values = ReadonlyMap<string, string>

/** `--set NAME VALUE` means the same as `NAME=VALUE`. */
const withoutSet = (args: Word.Words): Word.Words =>
  args.flatMap((word, index) => {
    if (word.text === "--set") return [Word.join(args.slice(index + 1, index + 3), "=")]
    return args[index - 1]?.text === "--set" || args[index - 2]?.text === "--set" ? [] : [word]
  })

export const steps = (command: Command.Command, start: string, context: Source.Context): ReadonlyArray<Inner.Inner> => {
  const args = withoutSet(command.args)
  const isSetting = (word: Word.Word): boolean => Word.assignment(word) !== undefined
  const before = Options.leading(args, VALUED)
  const settings = before.operands.slice(
    0,
    [...before.operands, Word.literal("")].findIndex((it) => !isSetting(it)),
  )
  const after = Options.leading(before.operands.slice(settings.length), VALUED)
  const given = { options: [...before.options, ...after.options], operands: after.operands }
  if (Options.has(given, RUNS_NOTHING)) return []
  const overrides = new Map(Word.assignments(settings).map(([name, { text }]) => [name, text]))
  // `just web/build` runs a recipe of the justfile in that folder.
  const [, below = "", firstName = ""] = /^(.*\/)?(.*)$/s.exec(given.operands[0]?.text ?? "") ?? []
  const named = Options.value(given, "-f --justfile")
  const root = named
    ? Source.first(start, [named.text], context)
    : Source.nearest(Path.resolve(start, below || "."), ["justfile", "Justfile", ".justfile", "JUSTFILE"], context)
  if (root === undefined) return []
  const { spend, isUsedUp } = Source.allowance()
  const visited = new Set<string>()

  const evaluate = (expression: string, file: Justfile.Justfile, values: Values, depth = 0): string => {
    const list = Justfile.tokens(expression)
    if (depth > Source.MAX_DEPTH || !spend(expression) || list.includes("if")) return Source.placeholder("value")
    const inner = (text: string): string => evaluate(text, file, values, depth + 1)
    const call = (name: string, group: string): string => {
      const [variable = "", fallback] = Justfile.tokens(group.slice(1, -1))
        .filter((it) => it !== ",")
        .map(inner)
      if (Names.has("justfile_directory justfile_dir source_directory source_dir", name)) return file.folder
      if (name === "invocation_directory") return start
      if (name === "just_executable") return "just"
      if (name === "quote") return `"${variable}"`
      if (!Names.has("env env_var env_var_or_default", name)) return Source.placeholder(name)
      return command.environment.get(variable)?.text ?? fallback ?? Source.placeholder(variable)
    }
    const pieces = list.map((token, index) => {
      const next = list[index + 1] ?? ""
      if (/^["']/.test(token)) return token.slice(1, -1)
      if (token.startsWith("`")) return `$( ${token.slice(1, -1)} )`
      if (token.startsWith("(")) return /^\w/.test(list[index - 1] ?? "") ? "" : inner(token.slice(1, -1))
      if (!/^\w/.test(token)) return token === "/" ? token : ""
      if (next.startsWith("(")) return call(token, next)
      const own = file.variables.get(token)
      const value = values.get(token) ?? overrides.get(token) ?? (own && inner(own))
      return value === undefined || context.isSecret(token) ? Source.placeholder(token) : value
    })
    const result = pieces.join("")
    return spend(result) ? result : ""
  }

  const run = (recipe: Justfile.Recipe, texts: ReadonlyArray<string>, file: Justfile.Justfile, label: string) => {
    const values = new Map<string, string>()
    const value = (expression: string): string => evaluate(expression, file, values)
    for (const [index, { name, takesRest, fallback }] of recipe.parameters.entries()) {
      const own = texts.slice(index, takesRest ? undefined : index + 1)
      values.set(name, own.length > 0 ? own.join(" ") : value(fallback ?? ""))
    }
    const exported = file.settings.has("export")
      ? [...file.variables.keys(), ...values.keys()]
      : [...file.exported, ...recipe.parameters.filter(({ isExported }) => isExported).map(({ name }) => name)]
    const moved = /working-directory[(:] ?("[^"]*"|'[^']*')/.exec(recipe.attributes)?.[1]
    const base = Path.resolve(start, Options.value(given, "-d --working-directory")?.text ?? file.folder)
    const folder = Path.resolve(base, value(moved ?? file.settings.get("working-directory") ?? "'.'"))
    const details = {
      label,
      folder: Word.literal(recipe.attributes.includes("no-cd") ? start : folder),
      environment: Source.exported(exported.map((name) => [name, value(name)])),
      parameters: texts.map(Word.literal),
    }
    const indent = /^\s*/.exec(recipe.body[0]?.text ?? "")?.[0] ?? ""
    const lines = recipe.body.map(({ text, origin }) => ({
      text: text
        .replace(indent, "")
        .replace(/\{\{\{\{|\{\{(.*?)\}\}/g, (_, inside?: string) => (inside ? value(inside) : "{{")),
      origin,
    }))
    const whole = lines.map(({ text }) => text).join("\n")
    const shell = /pwsh|powershell/.test(file.settings.get("shell") ?? "") ? "powershell" : "bash"
    const needed = Options.has(given, "--no-deps") ? [] : recipe.dependencies
    const earlier = needed.flatMap(([name = "", ...rest]) =>
      visit([...name.split("::"), ...rest.map(value)], file, label),
    )
    if (!whole.startsWith("#!") && !/\bscript\b/.test(recipe.attributes))
      return [
        ...earlier,
        ...lines.flatMap(({ text, origin }) => Inner.script(text.replace(/^[@-]+/, ""), { ...details, origin }, shell)),
      ]
    const dialect = ScriptFile.dialectOf(whole)
    return [
      ...earlier,
      ...(dialect && lines[0] ? Inner.script(whole, { ...details, origin: lines[0].origin }, dialect) : []),
    ]
  }

  /** Each recipe takes as many words as it has parameters. The next word names another recipe. */
  const visit = (words: ReadonlyArray<string>, file: Justfile.Justfile, outer?: string): ReadonlyArray<Inner.Inner> => {
    const preferred = [...file.recipes].find(([, all]) =>
      all.some(({ attributes }) => /[[ ]default[\],]/.test(attributes)),
    )
    const [written = preferred?.[0] ?? [...file.recipes.keys()][0] ?? "", ...rest] = words
    const key = JSON.stringify([file.folder, ...file.recipes.keys()].slice(0, 2).concat(words))
    if (visited.has(key) || visited.size >= Source.MAX_TASKS) return []
    visited.add(key)
    const module = Source.first(start, file.modules.get(written) ?? [], context)
    if (module !== undefined) return visit(rest, Justfile.read(module, context), outer)
    const name = file.aliases.get(written) ?? written
    const recipes = file.recipes.get(name) ?? []
    const parameters = recipes[0]?.parameters ?? []
    const own = parameters.some(({ takesRest }) => takesRest) ? rest : rest.slice(0, parameters.length)
    const label = outer ?? ScriptFile.label(`just ${name}`, own.map(Word.literal))
    const later = rest.length > own.length && recipes.length > 0 ? visit(rest.slice(own.length), file, outer) : []
    return [...recipes.flatMap((recipe) => run(recipe, own, file, label)), ...later]
  }

  const words = [...firstName.split("::").filter(Boolean), ...Word.texts(given.operands.slice(1))]
  const found = visit(words, Justfile.read(root, context))
  return isUsedUp() ? [] : found
}
