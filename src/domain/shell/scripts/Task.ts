/** The commands that a call of Task (taskfile.dev) would run. */
import { load } from "js-yaml"
import * as Json from "../../base/Json.ts"
import * as Path from "../../base/Path.ts"
import * as Text from "../../base/Text.ts"
import type { Command } from "../Command.ts"
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import * as Word from "../Word.ts"
import * as Inner from "../wrappers/Inner.ts"
import * as Document from "./Document.ts"
import * as Source from "./Source.ts"

const VALUED = "-d --dir -t --taskfile -o --output -C --concurrency -I --interval --sort"
const RUNS_NOTHING = "-n --dry -l --list -a --list-all --summary --status -i --init -h --help --version --completion"

const fileNames = (): ReadonlyArray<string> =>
  ["", ".dist"].flatMap((dist) =>
    ["yml", "yaml"].flatMap((end) => [`Taskfile${dist}.${end}`, `taskfile${dist}.${end}`]),
  )

type Values = ReadonlyMap<string, string>

interface Taskfile {
  readonly source: Source.Source
  readonly content: unknown
  /** Where its tasks run, unless they name a folder. */
  readonly folder: string
}

/** Fills in `{{.NAME}}`, also with a `default`. Control actions are dropped, so all of their branches are read. */
const render = (template: string, values: Values): string =>
  template.replace(/\{\{-?([^{}]*?)-?\}\}/g, (_, action: string) => {
    if (/^\s*(if|else|end|range|with|\/\*)/.test(action)) return ""
    const name = /\.(\w+)/.exec(action.replace(/"[^"]*"/g, ""))?.[1] ?? "value"
    const fallback = /\bdefault "([^"]*)"/.exec(action)?.[1]
    const isPlain = /^\s*\.\w+\s*(\|\s*(q|quote|shellQuote)\s*)?$/.test(action) || fallback !== undefined
    return (isPlain ? (values.get(name) ?? fallback) : undefined) ?? Source.placeholder(name)
  })

export const steps = (command: Command, start: string, context: Source.Context): ReadonlyArray<Inner.Inner> => {
  const extra = Inner.afterDashes(command.args)
  const given = Options.read(extra ? command.args.slice(0, -extra.length - 1) : command.args, VALUED)
  if (Options.has(given, RUNS_NOTHING)) return []
  const { spend, isUsedUp } = Source.allowance()

  const open = (path: string): Source.Source | undefined =>
    /\.ya?ml$/.test(path) ? context.open(path) : Source.first(path, fileNames().slice(0, 4), context)
  const parse = (source: Source.Source): unknown => spend(source.text) && Document.parsed(() => load(source.text))

  const home = Options.has(given, "-g --global") ? context.folders.home : start
  const folder = Path.resolve(home, Options.value(given, "-d --dir")?.text ?? ".")
  const named = Options.value(given, "-t --taskfile")
  const source = named ? open(Path.resolve(folder, named.text)) : Source.nearest(folder, fileNames(), context)
  if (source === undefined) return []
  const root: Taskfile = { source, content: parse(source), folder: Path.parent(source.path) }
  const settings = Word.assignments(given.operands).map(([name, { text }]) => [name, text] as const)
  const visited = new Set<string>()

  const extend = (values: Values, owner: unknown, key: string): Values => {
    const all = new Map(values)
    for (const [name, value] of Document.entries(owner, key)) {
      const shell = Document.text(value, "sh")
      const template = shell === undefined ? Document.text(value) : `$( ${shell} )`
      const text = template === undefined || context.isSecret(name) ? Source.placeholder(name) : render(template, all)
      all.set(name, spend(text) ? text : "")
    }
    return all
  }

  const run = (name: string, task: unknown, file: Taskfile, passed: Values, label: string) => {
    const base = new Map([...passed, ["TASK", name], ["TASKFILE_DIR", Path.parent(file.source.path)]])
    const shared = extend(extend(base, file.content, "env"), file.content, "vars")
    const values = extend(new Map([...shared, ...passed]), task, "vars")
    const withEnv = extend(values, task, "env")
    const names = [...Document.entries(file.content, "env"), ...Document.entries(task, "env")].map(([it]) => it)
    const environment = Source.exported(names.map((it) => [it, withEnv.get(it) ?? ""]))
    const dir = render(Document.text(task, "dir") ?? ".", values)
    const place = dir.includes("$") ? Word.unknown(dir) : Word.literal(Path.resolve(file.folder, dir))
    const step = (entry: unknown): ReadonlyArray<Inner.Inner> => {
      const deferred = Json.at(entry, ["defer"]) ?? entry
      const other = Document.text(deferred, "task")
      if (other !== undefined) return visit(render(other, values), file, extend(values, deferred, "vars"), label)
      const code = Document.text(deferred) ?? Document.text(deferred, "cmd") ?? Document.text(deferred, "sh") ?? ""
      const items = Document.list(entry, "for").flatMap((item) => Document.text(item) ?? [])
      const rounds = items.length > 0 ? items.map((item) => new Map([...values, ["ITEM", item]])) : [values]
      if (!spend(code)) return []
      const details = { label, environment, folder: place, origin: Source.locate(file.source, name, code) }
      return rounds.flatMap((round) => Inner.script(render(code, round), details))
    }
    const needed = Document.list(task, "deps").map((it) => (typeof it === "string" ? { task: it } : it))
    const own = ["preconditions", "status", "cmd", "cmds"].flatMap((key) => Document.list(task, key))
    return [...needed, ...(typeof task === "string" || Array.isArray(task) ? Document.list(task) : own)].flatMap(step)
  }

  const visit = (name: string, file: Taskfile, passed: Values, label: string): ReadonlyArray<Inner.Inner> => {
    if (name.startsWith(":")) return visit(name.slice(1), root, passed, label)
    const key = JSON.stringify([file.source.path, name, ...passed])
    if (visited.has(key) || visited.size >= Source.MAX_TASKS || !spend(key)) return []
    visited.add(key)
    const tasks = Document.entries(file.content, "tasks")
    const found =
      tasks.find(([own, task]) => own === name || Document.list(task, "aliases").includes(name)) ??
      tasks.find(([own]) => Names.fits(own, name))
    if (found !== undefined) return run(...found, file, passed, label)
    return Document.entries(file.content, "includes").flatMap(([space, include]) => {
      const prefix = [space, ...Document.list(include, "aliases")]
        .map(String)
        .find((it) => name === it || name.startsWith(`${it}:`))
      if (prefix === undefined && Document.text(include, "flatten") !== "true") return []
      const beside = (path: string): string => Path.resolve(Path.parent(file.source.path), render(path, passed))
      const included = open(beside(Document.text(include) ?? Document.text(include, "taskfile") ?? "."))
      if (included === undefined) return []
      const dir = Document.text(include, "dir")
      const inner = { source: included, content: parse(included), folder: dir ? beside(dir) : file.folder }
      const values = extend(new Map([...extend(passed, file.content, "vars"), ...passed]), include, "vars")
      return visit(prefix === undefined ? name : name.slice(prefix.length + 1) || "default", inner, values, label)
    })
  }

  const values = new Map([
    ...[...command.environment].flatMap(([name, value]) => (value ? [[name, value.text] as const] : [])),
    [
      "CLI_ARGS",
      Word.texts(extra ?? [])
        .map(Text.quoteForShell)
        .join(" "),
    ],
    ["ROOT_DIR", root.folder],
    ["USER_WORKING_DIR", start],
    ...settings,
  ])
  const goals = Word.texts(given.operands).filter((text) => !text.includes("="))
  const found = (goals.length > 0 ? goals : ["default"]).flatMap((goal) => visit(goal, root, values, `task ${goal}`))
  return isUsedUp() ? [] : found
}
