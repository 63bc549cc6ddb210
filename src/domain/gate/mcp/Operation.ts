/** What a tool's name says that it does, in any naming style: `delete_bucket`, `r2-bucket-delete` or `DeleteBucket`. */
import * as Memo from "../../base/Memo.ts"
import type * as ToolCall from "../../claude/ToolCall.ts"
import * as Names from "../../shell/Names.ts"
import * as Stage from "../deploy/Stage.ts"
import * as Arguments from "./Arguments.ts"

export interface Operation {
  /** The words of the server's name. The user chooses that name, so it is only a hint. */
  readonly server: ReadonlyArray<string>
  /** The words of the tool's name and of the argument that selects its action, in the singular. */
  readonly words: ReadonlyArray<string>
  /** Usually one. `create_or_update_file` has two. */
  readonly verbs: ReadonlyArray<string>
  /** What is acted on. In `delete_project_item` that is the item, and not the project. */
  readonly noun: string | undefined
  readonly args: Arguments.Arguments
}

export const READS = `get read list describe show fetch retrieve find lookup inspect count check validate verify compare
  diff explain download export reveal decrypt cat tail head print dump watch wait estimate simulate suggest`
export const WRITES = `create add insert put set update upsert edit modify patch write replace save append upload new
  enable rotate rename move copy`
export const DELETES = `delete del remove rm drop destroy truncate purge wipe erase flush flushall flushdb clear empty
  reset terminate nuke teardown deprovision prune`
export const RUNS = "run execute exec trigger dispatch start play invoke call rerun retry"
const OTHER_VERBS = "disable cancel discard approve reject resolve close prepare generate unpublish yank uninstall"

/** These are verbs only in a name that has no other, since they can be nouns too: `get_release`, `search_index_delete`. */
const NOUN_OR_VERB = `${RUNS} merge accept land complete push commit release publish deploy redeploy promote rollback
  rollout apply install upgrade restart reboot stop pause suspend scale restore archive transfer search query view access
  open`

/** A name that ends in one of these and has no clear verb only reads, as `deploy_status` does. */
const isReport = Names.oneOf(`status log info history detail preview plan guide doc documentation help summary stat
  metric note metadata conflict readiness`)

const isFiller = Names.oneOf(`all many multiple bulk batch one single a the my entire whole force hard safe safely
  permanently permanent now tool mcp api async id name v1 v2 v3 and or then manage`)
const isPreposition = Names.oneOf("from in into to for by of with on at as")

const singular = (word: string): string => {
  if (word.length < 4 || /(ss|us|is)$/.test(word) || Names.has("kubernetes postgres nats", word)) return word
  if (word === "indices") return "index"
  return word.replace(/ies$/, "y").replace(/(?<=[rn]ch|sh|x|ss)es$|s$/, "")
}

export const wordsOf = (name: string): ReadonlyArray<string> =>
  name
    .slice(0, 256)
    .replace(/Git(Hub|Lab)/g, (forge) => `_${forge.toLowerCase()}`)
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, " ")
    .toLowerCase()
    .replace(/(pull|merge)[^a-z]?requests?/g, " pr ")
    .match(/[a-z\d]+/g)
    ?.map(singular) ?? []

const isClearVerb = (word: string): boolean =>
  [READS, WRITES, DELETES, OTHER_VERBS].some((verbs) => Names.has(verbs, word))

const verbOf = (words: ReadonlyArray<string>): string | undefined =>
  words.find(isClearVerb) ?? (isReport(words.at(-1)) ? "get" : words.find((word) => Names.has(NOUN_OR_VERB, word)))

const verbsOf = (words: ReadonlyArray<string>): ReadonlyArray<string> =>
  words
    .join(" ")
    .split(/ (?:and|or|then) /)
    .flatMap((clause) => verbOf(clause.split(" ")) ?? [])

const nounOf = (words: ReadonlyArray<string>, verbs: ReadonlyArray<string>): string | undefined => {
  const end = words.findIndex(isPreposition)
  return words.slice(0, end < 0 ? undefined : end).findLast((word) => !verbs.includes(word) && !isFiller(word))
}

/** Some servers have one tool for many actions, and these arguments select the action. */
const SELECTORS = "action operation operationname op method command subcommand runaction toolname toolslug tool"
const KINDS = "resourcetype objecttype entitytype kind"

export const of: (call: ToolCall.External) => Operation = Memo.byIdentity((call) => {
  const args = Arguments.of(call.input)
  const [server, named] = [wordsOf(call.server), wordsOf(call.name)]
  const selected = Arguments.texts(args, SELECTORS)
    .filter((text) => /^[\w.:-]+$/.test(text))
    .flatMap(wordsOf)
  // A tool that describes another tool only reads, whichever action it is asked about.
  const isRead = Names.has(READS, named[0])
  const verbs = isRead || verbsOf(selected).length === 0 ? verbsOf(named) : verbsOf(selected)
  // The vendor's name can follow the noun, as in `delete_project_vercel`.
  const withoutVendor = named.filter((word, index) => index < 2 || !server.includes(word))
  const noun = (isRead ? undefined : nounOf(selected, verbs)) ?? nounOf(withoutVendor, verbs)
  const isVague = noun === undefined || Names.has("resource object entity", noun)
  const kind = isVague ? wordsOf(Arguments.text(args, KINDS) ?? "").at(-1) : undefined
  return { server, words: [...named, ...selected], verbs, noun: kind ?? noun, args }
})

export const does = ({ verbs }: Operation, names: string): boolean => verbs.some((verb) => Names.has(names, verb))

export const isOn = ({ noun }: Operation, names: string): boolean => Names.has(names, noun)

/** Whether the tool's name has one of these words. */
export const says = ({ words }: Operation, names: string): boolean => words.some((word) => Names.has(names, word))

/** Whether the name of the server or of the tool has one of these words. */
export const mentions = (operation: Operation, names: string): boolean =>
  says(operation, names) || operation.server.some((word) => Names.has(names, word))

/** Whether the tool names no object, apart from its own server: `destroy`, `vercel_rollback`. */
export const hasNoNoun = ({ noun, server }: Operation): boolean => noun === undefined || server.includes(noun)

/** Comments, tickets and the like. Their text is never code, and changing them harms no system. */
export const isConversation = (operation: Operation): boolean =>
  isOn(
    operation,
    `comment issue ticket note review discussion thread reply reaction label milestone message email mail draft card todo
    story epic bug incident notification memory observation`,
  )

export const isDryRun = ({ args }: Operation): boolean =>
  Arguments.isOn(args, "dryrun whatif validateonly planonly checkonly")

export const TARGETS = "environment environmentname env stage target slot"
const PLACES = `${TARGETS} context namespace workspace workspacename stack stackname project projectid projectname app
  appname service servicename site name host`

/** The stage that the arguments name, or else the server's name. */
export const stage = ({ args, server, words }: Operation): Stage.Stage => {
  if (Arguments.isOn(args, "prod production")) return "production"
  // In a name such as `deploy_local_folder`, "local" says where the code comes from.
  const named = words.filter((word) => word !== "local")
  const clues = [Arguments.texts(args, TARGETS), named, Arguments.texts(args, PLACES), server]
  return clues.map(Stage.read).find((found) => found !== "unstated") ?? "unstated"
}
