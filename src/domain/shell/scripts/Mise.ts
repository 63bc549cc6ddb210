/** The commands that a task of mise would run: from its TOML files, or from a script in its task folders. */
import { parse } from "smol-toml"
import * as Path from "../../base/Path.ts"
import type { Command } from "../Command.ts"
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import * as Word from "../Word.ts"
import * as Inner from "../wrappers/Inner.ts"
import * as Document from "./Document.ts"
import * as ScriptFile from "./ScriptFile.ts"
import * as Source from "./Source.ts"

const VALUED = "-C --cd -E --env -j --jobs -o --output -s --shell -t --tool"
const TASK_FOLDERS = "mise-tasks .mise-tasks mise/tasks .mise/tasks .config/mise/tasks"
/** In the order of their precedence. */
const CONFIGS = `mise.local.toml .mise.local.toml mise.toml .mise.toml mise/config.toml .mise/config.toml
  .config/mise.toml .config/mise/config.toml`

/** These take precedence over a task of the same name in `mise NAME`. */
const isBuiltIn = Names.oneOf(`activate alias backends bin-paths cache completion config deactivate doctor en env exec x
  fmt generate help implode install i latest link lock ls list ls-remote outdated plugins prune registry reshim search
  self-update set settings shell sync tasks tool trust uninstall unset unuse upgrade up use u version watch where which`)

/** The task calls in `mise run build ::: test --fast`, each a name with its arguments. */
const callsOf = (args: Word.Words): { given: Options.Options; calls: ReadonlyArray<Word.Words> } => {
  const outer = Options.leading(args, VALUED)
  const words =
    outer.operands[0]?.text === "tasks" && outer.operands[1]?.text === "run" ? outer.operands.slice(1) : outer.operands
  const isRun = Names.has("run r", words[0]?.text)
  if (!isRun && (words.length === 0 || isBuiltIn(words[0]?.text))) return { given: outer, calls: [] }
  const { options, operands } = Options.leading(words.slice(isRun ? 1 : 0), VALUED)
  const calls: Array<Array<Word.Word>> = [[]]
  for (const word of operands)
    if (word.text === ":::") calls.push([])
    else if (word.text !== "--") calls.at(-1)?.push(word)
  return { given: { options: [...outer.options, ...options], operands }, calls }
}

export const steps = (command: Command, start: string, context: Source.Context): ReadonlyArray<Inner.Inner> => {
  const { given, calls } = callsOf(command.args)
  if (calls.length === 0 || Options.has(given, "-n --dry-run -h --help")) return []
  const from = Path.resolve(start, Options.value(given, "-C --cd")?.text ?? ".")
  const mayHold = (folder: string, name: string): boolean =>
    context.facts.list(folder).value?.includes(name.split("/", 1).join()) === true ||
    context.textOf(Word.literal(Path.join(folder, name))) !== undefined
  const filesIn = (folder: string, names: ReadonlyArray<string>): ReadonlyArray<Source.Source> =>
    names.flatMap((name) => (mayHold(folder, name) && context.open(Path.join(folder, name))) || [])
  const folders = Path.ancestors(from)
  const configs = folders.flatMap((root) =>
    filesIn(root, Names.split(CONFIGS)).map((source) => ({
      root,
      source,
      content: Document.parsed(() => parse(source.text)),
    })),
  )
  const tasks = configs.flatMap((config) =>
    Document.entries(config.content, "tasks").map(([name, task]) => ({ ...config, name, task })),
  )
  const visited = new Set<string>()

  const valuesOf = (key: string, task: unknown): ReadonlyMap<string, string> =>
    new Map(
      [...configs.toReversed().map(({ content }) => content), task]
        .flatMap((owner) => Document.entries(owner, key))
        .map(([name, value]) => [
          name,
          (context.isSecret(name) ? undefined : Document.text(value)) ?? Source.placeholder(name),
        ]),
    )

  /** Another task, named as `"build --fast"` or as `{ task = "build" }`. */
  const referenced = (entry: unknown, label: string): ReadonlyArray<Inner.Inner> =>
    [entry, ...Document.list(entry, "task"), ...Document.list(entry, "tasks")]
      .flatMap((it) => Document.text(it) ?? [])
      .flatMap((call) => visit(Word.fields(Word.literal(call)), label))

  const script = (source: Source.Source | undefined, args: Word.Words, details: Inner.Details & { label: string }) => {
    const dialect = source && ScriptFile.dialectOf(source.text)
    if (source === undefined) return []
    const header = /^# ?\[?MISE\]? (depends\s*=.*)$/m.exec(source.text)?.[1] ?? ""
    const needed = Document.list(
      Document.parsed(() => parse(header)),
      "depends",
    )
    return [
      ...needed.flatMap((it) => referenced(it, details.label)),
      ...(dialect ? ScriptFile.whole(source, dialect, args, details) : []),
    ]
  }

  const run = ({ root, source, name, task }: (typeof tasks)[number], args: Word.Words, label: string) => {
    const [vars, env] = [valuesOf("vars", task), valuesOf("env", task)]
    const render = (template: string): string => {
      let position = 0
      return template.replace(/\{%[^{}]*%\}|\{\{([^{}]*)\}\}/g, (_, inside?: string) => {
        if (inside === undefined) return ""
        const [, head = "", key = ""] = /(\w+)(?:\.(\w+))?/.exec(inside) ?? []
        const fallback = /default\s*=\s*["']([^"']*)/.exec(inside)?.[1]
        if (head === "arg") return args[position++]?.text ?? fallback ?? Source.placeholder(head)
        if (head === "config_root" || head === "cwd") return head === "cwd" ? from : root
        return (head === "vars" ? vars : env).get(key) ?? fallback ?? Source.placeholder(key || head)
      })
    }
    const dir = render(Document.text(task, "dir") ?? ".")
    const folder = dir.includes("$") ? Word.unknown(dir) : Word.literal(Path.resolve(root, dir))
    const details = { label, folder, environment: Source.exported(env), parameters: args }
    const entries = typeof task === "string" || Array.isArray(task) ? Document.list(task) : Document.list(task, "run")
    const own = entries.flatMap((entry, index) => {
      if (typeof entry !== "string") return referenced(entry, label)
      const code = render(entry.trim())
      const dialect = ScriptFile.dialectOf(code)
      // The arguments go to the last command, unless the task places them itself.
      const takesArgs = index === entries.length - 1 && args.length > 0 && !/^#!|\{\{\s*arg|usage_/.test(entry.trim())
      const origin = Source.locate(source, name, entry)
      return dialect ? Inner.script(takesArgs ? `${code} "$@"` : code, { ...details, origin }, dialect) : []
    })
    const others = (key: string) => Document.list(task, key).flatMap((it) => referenced(it, label))
    const file = Document.text(task, "file")
    const inFile = file === undefined ? [] : script(context.open(Path.resolve(root, file)), args, details)
    return [...others("depends"), ...own, ...inFile, ...others("depends_post")]
  }

  const visit = ([word, ...args]: Word.Words, outer?: string): ReadonlyArray<Inner.Inner> => {
    const wanted = word?.text ?? "default"
    const key = JSON.stringify([wanted, ...Word.texts(args)])
    if (visited.has(key) || visited.size >= Source.MAX_TASKS) return []
    visited.add(key)
    const label = outer ?? ScriptFile.label(`mise run ${wanted}`, args)
    const fitting = tasks.filter(
      ({ name, task }) => Names.fits(wanted, name) || Document.list(task, "alias").includes(wanted),
    )
    if (fitting.length > 0)
      return (wanted.includes("*") ? fitting : fitting.slice(0, 1)).flatMap((it) => run(it, args, label))
    const names = Names.split(TASK_FOLDERS).map((folder) => `${folder}/${wanted.replaceAll(":", "/")}`)
    const files = folders.flatMap((root) =>
      filesIn(
        root,
        names.flatMap((name) => [name, `${name}.sh`]),
      ).map((source) => ({ root, source })),
    )
    const environment = Source.exported(valuesOf("env", undefined))
    return files
      .slice(0, 1)
      .flatMap(({ root, source }) => script(source, args, { label, environment, folder: Word.literal(root) }))
  }

  return calls.flatMap((call) => visit(call))
}
