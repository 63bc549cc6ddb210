/** JavaScript's package managers: the scripts in package.json, and the programs that they fetch and run. */
import * as Command from "../Command.ts"
import * as Manifest from "../Manifest.ts"
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import * as Word from "../Word.ts"
import * as Inner from "./Inner.ts"

const FOLDER = "--prefix -C --dir --cwd"
const VALUED = `${FOLDER} --workspace --filter -F --loglevel --registry --userconfig --package --call`

/** The package managers' own commands, which take precedence over a script of the same name. */
const isBuiltIn =
  Names.oneOf(`add install i ci remove rm uninstall update up upgrade link unlink list ls why outdated audit
  pack publish init create config cache store info view version login logout whoami npm set dedupe prune rebuild pm`)

export interface ScriptCall {
  readonly name: string
  readonly args: Word.Words
  /** Where package.json is looked for; `undefined` if that is not certain. */
  readonly folder: string | undefined
}

const parse = ({ program, args }: Command.Command): Options.Options => {
  const valued = program === "npm" ? `${VALUED} -w` : VALUED
  const given = Options.leading(args, valued)
  const [first, ...rest] = given.operands
  if (first?.text !== "workspace" && first?.text !== "workspaces") return given
  const { operands } = Options.leading(rest.slice(1), "--from --include --exclude -j")
  return { options: [...given.options, { name: "--workspaces" }], operands }
}

/** The script that a call of npm, pnpm, yarn or bun names. */
export const scriptCall = (command: Command.Command): ScriptCall | undefined => {
  const given = parse(command)
  const verb = given.operands[0]?.text ?? ""
  const isRun = Names.has("run run-script rum urn", verb)
  // `pnpm deploy <folder>` copies a package there.
  const isCopy =
    command.program === "pnpm" &&
    verb === "deploy" &&
    given.operands.some(({ text }) => /^[^-]*\/|^(out|dist|pruned)$/.test(text))
  const isShort = command.program === "npm" ? Names.has("t test start stop restart", verb) : !isBuiltIn(verb) && !isCopy
  const [name, ...rest] = isRun ? Options.leading(given.operands.slice(1), `${VALUED} -w`).operands : given.operands
  if (name === undefined || !(isRun || isShort) || (command.program === "bun" && Names.has("test build", verb)))
    return undefined
  // npm keeps every option before `--` for itself.
  const isNpm = command.program === "npm"
  const own = isNpm
    ? Options.read(command.args, `${VALUED} -w`)
    : parse({ ...command, args: command.args.filter(({ text }) => text !== verb || !isRun) })
  const args = isNpm ? Options.read(rest, `${VALUED} -w`).operands : rest.filter(({ text }) => text !== "--")
  const isElsewhere =
    command.place !== "local" || Options.has(own, "--workspaces --ws --workspace -w --filter -F -r --recursive")
  const folder = Options.values(own, FOLDER).reduce((from, to) => Command.pathOf(to, from), command.folder)
  return { name: name.text === "t" ? "test" : name.text, args, folder: isElsewhere ? undefined : folder }
}

/** The program in a package: `@railway/cli@3` has `railway`, and `firebase-tools` has `firebase`. */
const binaryOf = (word: Word.Word): Word.Word => ({
  ...word,
  text: word.text
    .replace(/(?<=.)@[^/@]*$/, "")
    .replace(/^(?:npm:)?@([^/]+)\/cli$/, "$1")
    .replace(/^aws-(?=cdk)|-(cli|tools|code)$/, ""),
})

const fetched: Inner.Wrapper = ({ args }) => {
  const given = Options.leading(args, "-p --package -c --call -w --workspace --from --with --python --spec --registry")
  const [name, ...rest] = given.operands
  if (name === undefined) return Inner.script(Options.value(given, "-c --call")?.text)
  return Inner.lineOrArgv([binaryOf(name), ...(rest[0]?.text === "--" ? rest.slice(1) : rest)])
}

const manager: Inner.Wrapper = (command, context) => {
  const [verb, ...rest] = parse(command).operands
  if (Names.has("exec dlx x", verb?.text)) return fetched({ ...command, args: rest }, context)
  const call = scriptCall(command)
  if (call === undefined) return []
  const manifest = call.folder === undefined ? undefined : Manifest.nearest(context.facts, call.folder)
  const label = `${command.program} run ${call.name}`
  const source = manifest?.text("scripts", call.name)
  if (manifest === undefined || source === undefined)
    // Every package manager except npm then runs a program of that name.
    return command.program === "npm" ? [] : Inner.argv([Word.literal(call.name), ...call.args], { isGuess: true })
  if (command.via.filter((step) => step === label).length > 1) return []
  const details = { label, folder: Word.literal(manifest.folder), parameters: call.args }
  return [
    ...Inner.script(manifest.text("scripts", `pre${call.name}`), details),
    ...Inner.script(call.args.length > 0 ? `${source.trim()} "$@"` : source, details),
    ...Inner.script(manifest.text("scripts", `post${call.name}`), details),
  ]
}

export const wrapper = Names.table<Inner.Wrapper>({
  "npm pnpm yarn bun": manager,
  "npx pnpx bunx uvx": fetched,
  "npm-run-all run-s run-p": ({ args }) =>
    Options.read(args).operands.flatMap((name) => Inner.argv([Word.literal("npm"), Word.literal("run"), name])),
})
