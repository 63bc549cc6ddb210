/** Finds the statements that an MCP call gives to a database. */
import * as Regex from "../../base/Regex.ts"
import * as Arguments from "./Arguments.ts"
import type { Equivalent } from "./Equivalent.ts"
import * as Operation from "./Operation.ts"

export const SERVERS = `db database sql postgres postgresql pg psql mysql mariadb sqlite mssql oracle duckdb motherduck
  supabase neon planetscale turso cockroach cockroachdb clickhouse snowflake bigquery redshift athena databrick d1 dbhub
  prisma spanner alloydb cassandra neo4j cypher tidb xata`

const REDIS = "redis valkey upstash"
export const MONGO = "mongo mongodb mongosh"

export const isServer = (operation: Operation.Operation): boolean =>
  Operation.mentions(operation, `${SERVERS} ${REDIS} ${MONGO}`)

const SQL = "sql sqls sqlquery sqltext sqlstatement sqlstatements sqlscript migrationsql rawsql ddl dml cypher cql"
/** These hold SQL for some tools, and words to search for in others. */
const PERHAPS_SQL = "query queries querystring querytext q statement statements stmt script migration command text"

const SCHEMA_PHRASE = /\b(drop\s+(table|database|schema|view|index)|alter\s+table)/
const ROWS_PHRASE = /\b(truncate\s+(table\s|\S+\s*(;|$))|delete\s+from|update\s+\S+\s+set)/
/** Tells a statement from a request in plain words, such as "delete old drafts". */
const SQL_PHRASE = Regex.anyOf("i", SCHEMA_PHRASE, ROWS_PHRASE)

/** The tool only stores, checks or searches for the text. `EXPLAIN ANALYZE` does run its statement. */
const runsNothing = (operation: Operation.Operation): boolean =>
  Operation.isConversation(operation) ||
  Operation.isDryRun(operation) ||
  (Operation.says(
    operation,
    "explain search find doc documentation log lint format parse validate translate analyze save",
  ) &&
    !Arguments.isOn(operation.args, "analyze"))

const statementsOf = (operation: Operation.Operation): ReadonlyArray<string> => {
  const { args } = operation
  const possible = Arguments.texts(args, PERHAPS_SQL)
  if (Operation.mentions(operation, SERVERS)) return [...Arguments.texts(args, SQL), ...possible]
  const executes = Operation.says(operation, "query execute exec run statement migration transaction")
  return [...Arguments.texts(args, SQL), ...possible.filter((text) => executes && SQL_PHRASE.test(text))]
}

/** A command is a line, or a list of its words. */
const redisCommandsOf = ({ args }: Operation.Operation): ReadonlyArray<string> =>
  [...Arguments.values(args, "command cmd query"), ...Arguments.values(args, "commands").flat()].map((command) =>
    Arguments.leaves(command)
      .map(([, word]) => word)
      .join(" "),
  )

export const equivalents = (operation: Operation.Operation): ReadonlyArray<Equivalent> => {
  if (runsNothing(operation)) return []
  const given = (client: string, texts: ReadonlyArray<string>): ReadonlyArray<Equivalent> =>
    texts.map((text) => ({ _tag: "Query", client, text }))
  const code = Arguments.texts(operation.args, "command commands code script query")
  if (Operation.mentions(operation, REDIS)) return given("redis-cli", redisCommandsOf(operation))
  if (!Operation.mentions(operation, MONGO)) return given("psql", statementsOf(operation))
  const documents = Arguments.values(operation.args, "command").flatMap((value) => Arguments.leaves(value))
  return given("mongosh", [...code, ...documents.map(([name]) => `{${name}:`)])
}
