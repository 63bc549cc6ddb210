/** Web requests that drop or empty a whole store. */
import type { Command } from "../../shell/Command.ts"
import * as Host from "../deploy/Host.ts"
import type { Hit } from "../Rule.ts"
import * as WebRequest from "../WebRequest.ts"
import * as Query from "./Query.ts"
import * as Store from "./Store.ts"

const STORES = `indexes|indices|index|collections|databases|dbs|tables|schema|topics|streams|buckets|volumes|backups|snapshots|_snapshot/[^/]+|vaults|namespaces|queues(?:/[^/]+)?`
/** The store itself or all that it holds, but not one of its records. */
const WHOLE_STORE = `/(?:${STORES})/([^/]+)(?:/(?:documents|contents|records))?`
const EMPTYING_ACTION = "/(?:clear|purge|truncate|drop|empty)"

/** Elasticsearch, OpenSearch and CouchDB put an index right below the root. */
const SEARCH_SERVER = /:(9200|9243|5984)$|elastic|opensearch|\.es\.|^\$\{?es_|couch/
/** The ports on which one's own app usually runs in development. Its routes are not stores. */
const APP_PORT = /:(300\d|400\d|500\d|517\d)$/

const RECORD_ID = /^\d+$|^\$.*id\}?$|^[\da-f-]{24,36}$/i

const dropsStore = (method: string, { host, path, query }: WebRequest.Address): boolean => {
  if (Host.isLoopback(host) && APP_PORT.test(host)) return false
  if (method === "DELETE" && SEARCH_SERVER.test(host) && /^\/([^/_][^/]*|_all)$/.test(path)) return true
  // PostgREST deletes every row when it gets no filter.
  if (method === "DELETE" && /^\/rest\/v1\/\w+$/.test(path)) return query === ""
  const name = new RegExp(`${WHOLE_STORE}${method === "DELETE" ? "" : EMPTYING_ACTION}$`).exec(path)?.[1]
  return name !== undefined && !(Host.isLoopback(host) && RECORD_ID.test(name))
}

const DELETES_EVERYTHING = /<delete><query>\*:\*|"delete":\s?\{\s?"query":\s?"\*:\*"|"delete_?all":\s?true/i
/** A search or chat route also takes a `query`, which may well begin with "delete". */
const SQL = /\b((drop|truncate|alter) (table|database|schema)|delete from|update \S{1,100} set)\b|\bTRUNCATE\b/i
const SQL_ENDPOINT = /:8123\b|\/(query|sql|_sql|execute)$/

/** The statements of a body, which is either SQL itself or JSON that holds it. */
const statementsIn = (text: string): string => /"(?:query|sql|q|stmt)":\s?"((?:[^"\\]|\\.)*)/.exec(text)?.[1] ?? text

export const losesStore = (command: Command): Hit | boolean => {
  if (!WebRequest.isWrite(command)) return false
  const request = WebRequest.of(command)
  const { method, addresses, texts } = request
  const says = (sign: RegExp): boolean => texts.some((text) => sign.test(text))
  const takesSql = addresses.some(({ host, path }) => SQL_ENDPOINT.test(host + path))
  return (
    addresses.some((address) => dropsStore(method, address)) ||
    (says(/\/_delete_by_query/) && says(/match_all/)) ||
    says(DELETES_EVERYTHING) ||
    (WebRequest.mutations(request).some(Store.isNamedForLoss) &&
      !addresses.some(({ host }) => Host.isLoopback(host))) ||
    (takesSql &&
      Query.firstLossy(
        command.program,
        texts.map(statementsIn).filter((text) => SQL.test(text)),
      ))
  )
}
