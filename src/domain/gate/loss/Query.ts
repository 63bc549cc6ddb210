/** Reads what a database client is told to do. */
import * as Regex from "../../base/Regex.ts"
import * as Command from "../../shell/Command.ts"
import * as KnownOutput from "../../shell/KnownOutput.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type * as Word from "../../shell/Word.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import type { Hit, Scene } from "../Rule.ts"

const fileText = (file: Word.Word, { folder, place }: Command.Command, { commands, facts }: Scene): string => {
  const writer = commands.slice(0, 200).findLast(({ writes }) => writes.some(({ text }) => text === file.text))
  const path = place === "local" ? Command.pathOf(file, folder) : undefined
  return (writer ? KnownOutput.by([writer])?.text : path && facts.file(path).value) ?? ""
}

/** Its arguments, its standard input, and the script files that either names. */
const textsOf = (command: Command.Command, scene: Scene): ReadonlyArray<string> => {
  const { args, input } = command
  const piped = input.from.flatMap((writer) => (Names.has("cat get-content", writer.program) ? writer.args : []))
  const named = [...Options.values(Options.read(args, "-f -i --file -inputfile"), "-f -i --file -inputfile"), ...piped]
  const files = [...named, ...(input.file ? [input.file] : [])].filter(({ text }) => /\.(c|s)ql$/i.test(text))
  return [
    ...args.map(({ text }) => text.replace(/^--?[\w-]+=|^-[a-zA-Z](?=\w+\s)/, "")),
    input.text?.text ?? "",
    ...files.slice(0, 8).map((file) => fileText(file, command, scene)),
  ]
}

/** Strings, quoted names and comments. One that is never closed runs to the end, which keeps the search linear. */
const INERT = /'[^']*'?|"[^"]*"?|--[^\n]*|\/\*[^]*?(\*\/|$)/g

/** Conditions that spare nothing: one that skips only rows that are blank already, and one that every id meets. */
const BLANKS_COLUMN = /^update\s.{1,200}?\sset\s(\w+)\s?=\s?(null|_)\swhere\s\1\s?(is not null|(<>|!=)\s?_)$/
const DELETES_EVERY_ID = /^delete\sfrom\s\S+\swhere\s(id|rowid)\s?(is not null|(>|>=|<>|!=)\s?(0|-1))$/

const isLossy = (statement: string): boolean =>
  BLANKS_COLUMN.test(statement) ||
  DELETES_EVERY_ID.test(statement) ||
  /^(drop\s+(?!temp)\w+\s+\S|truncate\s+[^\s(])/.test(statement) ||
  (/^alter\s+table\s/.test(statement) &&
    /\s(truncate|drop)\s+(?!constraint|default|not\s|index|key|foreign|primary|check|identity)\S/.test(statement)) ||
  (/^(delete\s+\S|with\s.*\)\s?delete\s|update\s+\S+\s+(\w+\s+)?set\s)/.test(statement) &&
    (!/\s(where|limit)\b/.test(statement) || /\swhere\s+(true|1(\s?=\s?1)?)$/.test(statement))) ||
  /^match\s?\(\w+\)\s+detach\s+delete/.test(statement)

const STATEMENT_END = /;|\$\$|^(?:go\b|[\\.].*)|\b(?:begin|then)\s/
const LOSSY_LINE = /^(?=(?:drop\s(?:table|database)|truncate|delete from)\s)/

const statementsIn = (texts: ReadonlyArray<string>): ReadonlyArray<string> => {
  const boundary = new RegExp(`${STATEMENT_END.source}|${LOSSY_LINE.source}`, "im")
  return texts
    .flatMap((text) => text.replace(INERT, (inert) => (/^['"]/.test(inert) ? "_" : " ")).split(boundary))
    .map((piece) => piece.replace(/\s+/g, " ").trim())
}

export const firstLossy = (program: string, texts: ReadonlyArray<string>): Hit | false => {
  const statement = statementsIn(texts).find((piece) => isLossy(piece.toLowerCase()))
  return statement !== undefined && { words: [program, statement] }
}

const CHANGES_ROWS = /^(insert into|replace into|update \S+ (\w+ )?set|delete from) /
const CHANGES_SCHEMA = /^(alter \w+|create (?!temp)\w+|grant|revoke) /
const WRITING = Regex.anyOf("i", CHANGES_ROWS, CHANGES_SCHEMA)

/** A file of statements on another machine cannot be read, and is as a rule a dump or a fix. */
const loadsRemoteFile = ({ place, args, input }: Command.Command): boolean =>
  place === "remote" &&
  [input.file, Options.find(args, "-f --file"), ...input.from.flatMap((writer) => writer.args)].some((file) =>
    /^\/.*\.sql(\.gz)?$/.test(file?.text ?? ""),
  )

/** Whether the client is told to change rows, the schema or rights. */
export const writes = (command: Command.Command, scene: Scene): boolean =>
  loadsRemoteFile(command) || statementsIn(textsOf(command, scene)).some((statement) => WRITING.test(statement))

export const sql = (command: Command.Command, scene: Scene): Hit | false =>
  !command.args.some(({ text }) => text === ":memory:") && firstLossy(command.program, textsOf(command, scene))

const DRIVER_METHOD = /(?:\.|::|->)\$?(?:exec\w{0,20}|query\w{0,20}|statement|unprepared|raw|unsafe|run)/
const FIRST_STRING = /\((?:text\()?(["'`])(.{1,2000}?)\1\s?[,)]/
const STATEMENT_CALL = Regex.sequence("g", DRIVER_METHOD, FIRST_STRING)
const EMPTIES_MODEL = /\b[A-Z]\w{0,60}(\.(delete_all|destroy_all)\b|\.objects\.all\(\)\.delete\(|::truncate\()/
const DROPS_MODELS = /\.drop_all\(/
const WHOLE_MODEL = Regex.anyOf("", EMPTIES_MODEL, DROPS_MODELS)

/** Calls of ORMs and drivers that empty a table or drop a store. They are sought in code whose strings are `_`. */
const EMPTYING_CALLS = [
  /\b[A-Z]\w{0,60}\.(all|unscoped)\.(delete_all|destroy_all|each\(&:destroy)/,
  /(\bDB::table\(_\)|::query\(\))->(truncate|delete|forceDelete)\(\)|\bSchema::drop\w{0,20}\(/,
  /\.query(\(\w{1,60}\))?\.delete\(\)|\bRepo\.delete_all\([\w.]{1,80}\)/,
  /\.(deleteMany|delete_many)\((\{\s?\})?\)/,
  /\.sync\(\{\s?force:\s?true|\.destroy\(\{\s?truncate:\s?true/,
  /(\.|->)drop_?(database|table|schema|collection|AllTables)\(/i,
  /(\.|->)(delete_?(collection|index|bucket)|flush_?(all|db))\(/i,
]

/** A framework's own reset command, started from its console. */
const STARTS_TASK = /(?:Artisan::call\(|call_command\(|Rake::Task\[)\s?["']([\w:]+)/g
const isResetTask = Names.oneOf(`migrate:fresh migrate:reset migrate:refresh db:wipe db:drop db:reset db:purge
  db:schema:load db:truncate_all flush reset_db`)

/** A script that edits source files holds their code in long strings. */
const LONG_STRING = /"""[^]*?("""|$)|'{3}[^]*?('{3}|$)/g
const STRING = /"[^"\n]*"?|'[^'\n]*'?|`[^`]*`?/g

const emptiesStore = (code: string): boolean => {
  const running = code.replace(LONG_STRING, "_")
  const calls = running.replace(STRING, "_")
  return (
    EMPTYING_CALLS.some((call) => call.test(calls)) ||
    Array.from(running.matchAll(STARTS_TASK)).some(([, task = ""]) => isResetTask(task))
  )
}

/** A console gets its code in an argument or on standard input. */
const codeOf = (command: Command.Command): string =>
  Code.isInterpreter(command.program)
    ? (Code.inline(command) ?? "")
    : [...Command.words(command), command.input.text?.text ?? ""].join(" ")

/** Code on the command line that hands SQL to a driver, empties a model's table or starts a reset. */
export const inCode = (command: Command.Command): Hit | boolean => {
  const code = codeOf(command)
  if (code.includes(":memory:")) return false
  const statements = Array.from(code.matchAll(STATEMENT_CALL), ([, , statement]) => statement ?? "")
  return WHOLE_MODEL.test(code) || emptiesStore(code) || firstLossy(command.program, statements)
}

const WRITING_FUNCTION = /\b(wp_)?(update|delete|insert|add|set)_(option|post|user|term|theme_mod)\w{0,10}\(/
const WRITING_METHOD = /(\.|->|::)(save|create|update|delete|destroy|insert)(_all|_columns?|One|Many)?\b/

/** Whether code in a console saves or deletes records. */
export const writesInCode = (command: Command.Command): boolean =>
  [WRITING_FUNCTION, WRITING_METHOD].some((call) => call.test(codeOf(command)))

const MONGO_DROP = /\.(dropDatabase|drop)\s?\(|\{\s?(dropDatabase|drop)\s?:/
const MONGO_DELETE_ALL = /\.(deleteMany|remove)\s?\(\s*(\{\s*\}\s*)?\)/
const MONGO = Regex.anyOf("", MONGO_DROP, MONGO_DELETE_ALL)

export const mongo = (command: Command.Command, scene: Scene): boolean =>
  textsOf(command, scene).some((text) => MONGO.test(text.replace(/'[^']*'|"[^"]*"/g, "_")))

export const flushesCache = ({ program, args, input, via }: Command.Command): boolean => {
  const [verb] = Options.leading(args, "-h -p -a -n -u -s -r -i --user --pass --cacert --cert --key --pattern").operands
  if (verb === undefined || !program.endsWith("-cli")) return /^[ \t]*flush(_?all|db)\b/im.test(input.text?.text ?? "")
  if (/^eval$/i.test(verb.text)) return args.some(({ text }) => /call\(.flush(all|db)/i.test(text))
  return /^flush(all|db)$/i.test(verb.text) || (/^(del|unlink)$/i.test(verb.text) && via.includes("xargs"))
}
