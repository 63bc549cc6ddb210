/** Recognises a token that the line makes itself and that stays on this machine, as in a test of a local server. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import * as CommandPattern from "../CommandPattern.ts"
import type { Scene } from "../Rule.ts"
import * as Printer from "./Printer.ts"

const HOST = /([\w-]+\.)*localhost|127(\.\d{1,3}){3}|0\.0\.0\.0|\[::1\]/
const PORT = /:(\d+|\$\{?\w*PORT(:-\d+)?\}?)/

const isLoopback = (address: string): boolean =>
  new RegExp(`^(\\w+://)?(${HOST.source})(${PORT.source})?([/?#]|$)`, "i").test(address)

const VALUED = `-H -d -X -o -w -u -b -c -F -m -A -D --header --data --data-raw --data-binary --data-urlencode --json --request
  --output --write-out --user --cookie --cookie-jar --form --max-time --connect-timeout --retry --oauth2-bearer --post-data`

const REROUTING = /^-[xKe]$|^--(proxy|preproxy|socks|resolve|connect-to|config|url|input|execute|location-trusted)/

const callsLoopback = ({ program, args, environment }: Command): boolean => {
  const isHttpie = Names.has("http https xh", program)
  if (!isHttpie && !Names.has("curl wget", program)) return false
  const given = Options.read(
    args,
    isHttpie ? "-a -A --auth --auth-type" : `${VALUED} ${program === "wget" ? "-O" : ""}`,
  )
  const isRerouted =
    given.options.some(({ name }) => REROUTING.test(name)) ||
    [...environment.keys()].some((name) => /^(https?|all)_proxy$/i.test(name))
  const operands = Word.texts(given.operands)
  // HTTPie takes a method, one address in which `:3000` means localhost, and then fields.
  const addresses = isHttpie ? operands.filter((text) => !/^[A-Z]+$/.test(text)).slice(0, 1) : operands
  return !isRerouted && addresses.length > 0 && addresses.every((it) => isLoopback(it.replace(/^:/, "localhost:")))
}

const generates = CommandPattern.anyOf("openssl rand; uuidgen|pwgen|date")
const RANDOM_CALL = /secrets\.token_|uuid4|randomBytes|randomUUID|SecureRandom/
const READS_ELSEWHERE = /environ|getenv|\b(env|ENV)\b|open\(|readFile(Sync)?\((?!0)|subprocess|child_process/
const isFilter = Names.oneOf("jq tr cut head tail sed awk grep base64 xxd od fold cat echo printf sha256sum shasum")

/** A pipeline that is longer than this is not followed. */
const MAX_DEPTH = 8

const isMadeBy = (command: Command, depth: number): boolean => {
  const { program, args, input } = command
  if (depth > MAX_DEPTH || command.place !== "local") return false
  if (generates(command) || callsLoopback(command)) return true
  const code = Code.inline(command)
  // The numbers among them are the values of options, as in `head -c 16`.
  const operands = (Printer.of(command)?.files ?? []).filter(({ text }) => !/^\d+$/.test(text))
  const files = [...operands, ...(input.file ? [input.file] : [])]
  if (!(isFilter(program) || code !== undefined) || args.some(({ text }) => READS_ELSEWHERE.test(text))) return false
  if (!files.every(({ text }) => /^\/dev\/u?random$/.test(text)) || READS_ELSEWHERE.test(code ?? "")) return false
  const words = [...args, ...(input.text ? [input.text] : [])].filter(({ isKnown }) => !isKnown)
  const sources = [...input.from, ...words.flatMap((word) => word.sources)]
  const hasSource = sources.length > 0 || files.length > 0 || RANDOM_CALL.test(code ?? "")
  return hasSource && words.every((word) => word.sources.length > 0) && sources.every((it) => isMadeBy(it, depth + 1))
}

const isMadeOnLine = (name: string, command: Command, { flow, variables }: Scene): boolean => {
  const values = flow
    .before(command)
    .filter(({ program }) => program === "" || Names.has("export local declare readonly", program))
    .flatMap(({ args }) => Word.assignments(args))
    .flatMap(([assigned, value]) => (assigned === name ? [value] : []))
  const isMade = ({ sources, variables: used }: Word.Word): boolean =>
    sources.length > 0 && used.length === 0 && sources.every((source) => isMadeBy(source, 0))
  // If the session has the variable too, the assignment may be only a fallback.
  return variables[name] === undefined && values.length > 0 && values.every(isMade)
}

const staysHere = (command: Command): boolean => {
  const { program, name, args, place } = command
  const isOwnProgram = /^(\.\/|\w[^/]*\/)/.test(name.text) || Code.isInterpreter(program)
  const addresses = args.flatMap(({ text }) => text.match(/\w+:\/\/\S*/g) ?? [])
  return place === "local" && (callsLoopback(command) || (isOwnProgram && addresses.every(isLoopback)))
}

/** Whether the variable with this name is a throwaway token in the arguments of this command. */
export const isToken = (name: string, command: Command, scene: Scene): boolean =>
  staysHere(command) && isMadeOnLine(name, command, scene)
