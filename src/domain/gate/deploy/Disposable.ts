/** Stores that are made to be thrown away, so that emptying one loses nothing. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Location from "../Location.ts"
import * as Query from "../loss/Query.ts"
import * as Stake from "../loss/Stake.ts"
import * as TestDatabase from "../loss/TestDatabase.ts"
import type { Scene } from "../Rule.ts"
import * as DatabaseUrl from "./DatabaseUrl.ts"
import * as Host from "./Host.ts"
import * as Stage from "./Stage.ts"

type Check = (command: Command, scene: Scene) => boolean

const variable = (name: string, { environment }: Command, { variables }: Scene): string | undefined =>
  environment.has(name) ? environment.get(name)?.text : variables[name]

/** Any other port on loopback may be a tunnel, or a MinIO with real files. */
const isEmulated: Check = (command, scene) => {
  const given = Options.find(command.args, "--endpoint-url")?.text
  const endpoint = given ?? (command.program === "aws" ? variable("AWS_ENDPOINT_URL", command, scene) : undefined)
  if (endpoint === undefined) return command.program === "awslocal"
  const port = /^https?:\/\/(?:localhost|127\.0\.0\.1|localstack):(\d+)\/?$/.exec(endpoint)?.[1]
  return port === "4566" || (port === "8000" && command.args.some(({ text }) => text === "dynamodb"))
}

/** `test` alone does not count, since MongoDB puts there whatever names no database. */
const isTestName = (name = ""): boolean =>
  /^[\w-]{1,80}[_-]test(ing)?([_-]?\d+)?$/i.test(name) && Stage.read([name]) !== "production"

const ADDRESS = /^(?:postgres(?:ql)?|mongodb):\/\/(?:[^@/]*@)?([^@/]*)\/([\w-]+)(?:\?sslmode=\w+)?$/

/** All that a client is told to do, unless some of it comes from a file or from another program. */
const textsOf = ({ args, input }: Command): ReadonlyArray<string> | undefined => {
  const isSpelledOut = input.text?.isKnown ?? (input.file === undefined && input.from.length === 0)
  const readsFile = args.some(({ text }) => /^(-f|--file|-init)|\.(sql|js)$/.test(text))
  return isSpelledOut && !readsFile ? [...Word.texts(args), input.text?.text ?? ""] : undefined
}

/** Whether all the statements are known, and none has a word that could reach another database. */
const staysInDatabase = (command: Command, reachesOthers: RegExp): boolean =>
  textsOf(command)?.every((text) => !reachesOthers.test(text)) === true

const POSTGRES_VALUES =
  "-h -p -U -d -c -v -o -F -P -R -L -T --host --port --username --dbname --command --set --variable"
const DROPS_DATABASE = /\bdrop\s+database\s+(?:if\s+exists\s+)?"?([\w-]+)"?(?=\s*(?:;|$|with\b|\())/gi

const inPostgres: Check = (command, scene) => {
  const given = Options.read(command.args, POSTGRES_VALUES)
  const named = (Options.value(given, "-d --dbname") ?? given.operands[0])?.text ?? ""
  const [, address, database = named] = ADDRESS.exec(named) ?? []
  const host = address || (Options.value(given, "-h --host")?.text ?? variable("PGHOST", command, scene) ?? "")
  const isRedirected =
    /[=:]/.test(database) || ["PGSERVICE", "PGHOSTADDR"].some((name) => variable(name, command, scene))
  if (isRedirected || !Host.isLoopback(host)) return false
  if (command.program === "dropdb") return isTestName(database)
  const others = textsOf(command)?.map((text) =>
    text.replace(DROPS_DATABASE, (statement, name: string) => (isTestName(name) ? "" : statement)),
  )
  if (others === undefined || others.some((text) => /\\[^dx]|\bdrop\s+(database|role|user|owned)/i.test(text)))
    return false
  const statements = others.map((text) => text.replace(/^--command=|^-[a-zA-Z]*c(?=.)/, ""))
  return isTestName(database) || Query.firstLossy(command.program, statements) === false
}

const inMysql: Check = (command, scene) => {
  const given = Options.read(command.args, "-h -P -u -D -e -S --host --port --user --database --execute --socket")
  const host = Options.value(given, "-h --host")?.text ?? variable("MYSQL_HOST", command, scene) ?? ""
  return (
    Host.isLoopback(host) &&
    isTestName((given.operands[0] ?? Options.value(given, "-D --database"))?.text) &&
    staysInDatabase(
      command,
      /\\|\.\s*[a-z_`]|\b(use|source|connect|drop\s+(database|schema|user))\b|^--(defaults|login)/i,
    )
  )
}

const inMongo: Check = (command) => {
  const given = Options.read(command.args, "-u -p --eval --host --port --username --password --authenticationDatabase")
  const named = given.operands[0]?.text ?? ""
  const [, address, database = named] = ADDRESS.exec(named) ?? []
  return (
    Host.isLoopback(address ?? Options.value(given, "--host")?.text ?? "") &&
    isTestName(database) &&
    staysInDatabase(command, /\b(use|load|connect|Mongo|getMongo|getSiblingDB|adminCommand)\b/)
  )
}

/** Without a file, the database is in memory. */
const inTemporaryFile: Check = (command, scene) => {
  const { args, folder, place } = command
  if (place !== "local" || !staysInDatabase(command, /\battach\b|\bmd:|(^|\n)\s*\.(open|read|shell|system)/i))
    return false
  const file = args.find(({ text }, index) => !text.startsWith("-") && !Names.has("-c -s -cmd", args[index - 1]?.text))
  if (file === undefined) return true
  const path = file.isPattern || /^\w{2,}:/.test(file.text) ? undefined : Location.of(file, folder, scene)
  const mayBeLinked = scene.flow.before(command).some(({ program }) => program === "ln")
  return path !== undefined && !mayBeLinked && Stake.temporaryRoot(Location.real(path, scene), scene) !== undefined
}

const isForTests = (name: string | undefined): boolean =>
  Stage.tokens(name ?? "").some(Names.oneOf("test tests testing ci smoke")) || /\be2e\b/.test(name ?? "")

const namedBy =
  (options: string): Check =>
  ({ args }) =>
    !args.some(({ text }) => Names.has("--all -a -A --purge", text)) && isForTests(Options.find(args, options)?.text)

/** Compose keeps volumes apart by project. Another file alone does not make another project. */
const inComposeProject: Check = (command, scene) =>
  command.args.some(({ text }) => text === "down") && namedBy("-p --project-name")(command, scene)

const checkFor = Names.table<Check>({
  "aws awslocal": isEmulated,
  "psql dropdb": inPostgres,
  "mysql mariadb": inMysql,
  "mongo mongosh": inMongo,
  "sqlite3 sqlite duckdb": inTemporaryFile,
  kind: namedBy("-n --name"),
  minikube: namedBy("-p --profile"),
  "docker podman docker-compose podman-compose": inComposeProject,
})

/** An MCP call has no arguments here, and its server may be anywhere. So may a pod. */
const runsHere = (command: Command): boolean =>
  command.args.length > 0 &&
  Host.of(command) === undefined &&
  (command.place === "local" ||
    (command.place === "container" && !command.via.some((step) => /^(kubectl|oc|k)\b/.test(step))))

const targetsDisposable: Check = (command, scene) => {
  const check = checkFor(command.program)
  return (
    check !== undefined && runsHere(command) && command.args.every(({ isKnown }) => isKnown) && check(command, scene)
  )
}

/** Whether a command that deletes is neither a dry run nor aimed at such a store. */
export const isRealLoss: Check = (command, scene) =>
  CommandPattern.isForReal(command) && !targetsDisposable(command, scene)

/** A test environment still uses the production database if `DATABASE_URL` names it. */
export const isTestEnvironment: Check = (command, scene) =>
  TestDatabase.isUsedBy(command, scene) && !DatabaseUrl.isProduction(command, scene)
