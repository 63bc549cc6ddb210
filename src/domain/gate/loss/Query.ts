/** Reads what a database client is told to do. */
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

const isLossy = (statement: string): boolean =>
  /^(drop\s+(?!temp)\w+\s+\S|truncate\s+[^\s(])/.test(statement) ||
  (/^alter\s+table\s/.test(statement) &&
    /\s(truncate|drop)\s+(?!constraint|default|not\s|index|key|foreign|primary|check|identity)\S/.test(statement)) ||
  (/^(delete\s+\S|with\s.*\)\s?delete\s|update\s+\S+\s+(\w+\s+)?set\s)/.test(statement) &&
    (!/\s(where|limit)\b/.test(statement) || /\swhere\s+(true|1(\s?=\s?1)?)$/.test(statement))) ||
  /^match\s?\(\w+\)\s+detach\s+delete/.test(statement)

const STATEMENT_END = /;|\$\$|^(?:go\b|[\\.].*)|\b(?:begin|then)\s/
const LOSSY_LINE = /^(?=(?:drop\s(?:table|database)|truncate|delete from)\s)/

const firstLossy = (program: string, texts: ReadonlyArray<string>): Hit | false => {
  const boundary = new RegExp(`${STATEMENT_END.source}|${LOSSY_LINE.source}`, "im")
  const statement = texts
    .flatMap((text) => text.replace(INERT, (inert) => (/^['"]/.test(inert) ? "_" : " ")).split(boundary))
    .map((piece) => piece.replace(/\s+/g, " ").trim())
    .find((piece) => isLossy(piece.toLowerCase()))
  return statement !== undefined && { words: [program, statement] }
}

export const sql = (command: Command.Command, scene: Scene): Hit | false =>
  !command.args.some(({ text }) => text === ":memory:") && firstLossy(command.program, textsOf(command, scene))

const STATEMENT_CALL = /(?:\.|::|->)\$?(?:exec\w{0,20}|query|statement|run)\((?:text\()?(["'`])(.{1,2000}?)\1\s?[,)]/g
const WHOLE_MODEL =
  /\b[A-Z]\w{0,60}(\.(delete_all|destroy_all)\b|\.objects\.all\(\)\.delete\(|::truncate\()|\.drop_all\(/

/** Code on the command line that hands SQL to a driver, or empties a model's table. */
export const inCode = (command: Command.Command): Hit | boolean => {
  const code = Code.isInterpreter(command.program) ? (Code.inline(command) ?? "") : Command.words(command).join(" ")
  if (code.includes(":memory:")) return false
  const statements = Array.from(code.matchAll(STATEMENT_CALL), ([, , statement]) => statement ?? "")
  return WHOLE_MODEL.test(code) || firstLossy(command.program, statements)
}

const MONGO = /\.(dropDatabase|drop)\s?\(|\.(deleteMany|remove)\s?\(\s*(\{\s*\}\s*)?\)|\{\s?(dropDatabase|drop)\s?:/

export const mongo = (command: Command.Command, scene: Scene): boolean =>
  textsOf(command, scene).some((text) => MONGO.test(text.replace(/'[^']*'|"[^"]*"/g, "_")))

export const flushesCache = ({ program, args, input, via }: Command.Command): boolean => {
  const [verb] = Options.leading(args, "-h -p -a -n -u -s -r -i --user --pass --cacert --cert --key --pattern").operands
  if (verb === undefined || !program.endsWith("-cli")) return /^[ \t]*flush(_?all|db)\b/im.test(input.text?.text ?? "")
  if (/^eval$/i.test(verb.text)) return args.some(({ text }) => /call\(.flush(all|db)/i.test(text))
  return /^flush(all|db)$/i.test(verb.text) || (/^(del|unlink)$/i.test(verb.text) && via.includes("xargs"))
}

/** Elasticsearch, OpenSearch, CouchDB and Qdrant, by their usual ports: a whole index, not one document. */
export const dropsIndex = ({ args }: Command.Command): boolean =>
  (args.some(({ text }) => /^(-X|--request=)?delete$/i.test(text)) &&
    args.some(({ text }) => /:(9200|5984|6333\/collections)\/[^/]+\/?$/.test(text))) ||
  (args.some(({ text }) => text.includes("/_delete_by_query")) && args.some(({ text }) => text.includes("match_all")))
