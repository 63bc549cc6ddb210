/** The harm that a tool's verb and noun announce. It holds for any server, since none is known by its name. */
import * as Memo from "../../base/Memo.ts"
import * as Regex from "../../base/Regex.ts"
import type * as ToolCall from "../../claude/ToolCall.ts"
import * as Names from "../../shell/Names.ts"
import * as Stage from "../deploy/Stage.ts"
import * as Arguments from "./Arguments.ts"
import * as Databases from "./Databases.ts"
import * as Kubernetes from "./Kubernetes.ts"
import * as LocalGit from "./LocalGit.ts"
import { DELETES, does, hasNoNoun, isOn, mentions, RUNS, says, WRITES } from "./Operation.ts"
import * as Operation from "./Operation.ts"

export type Risk =
  | "reads-secret"
  | "deletes-store"
  | "changes-all-records"
  | "merges"
  /** Whether that is held depends on the branch. */
  | "commits"
  | "rewrites-branch"
  | "releases"
  | "publishes"
  | "deploys"
  | "changes-live-system"

type Test = (operation: Operation.Operation) => boolean

const phraseOf = ({ words }: Operation.Operation): string => words.join(" ")

const isOnForge: Test = (operation) =>
  mentions(operation, "github gitlab gitea forgejo bitbucket codeberg codecommit gh") ||
  Arguments.has(operation.args, "repo repository repositoryid repositoryname reposlug")

const SECRET_STORES =
  "vault keyvault openbao 1password onepassword op bitwarden lastpass keychain doppler infisical secret"
const STORED_SECRET = /\b(secret (value|version|payload|string|bundle)|connection (string|uri))\b/
const LOGIN_TOKEN = /\b(access|auth|api|session|bearer|refresh|oauth) token\b/
const SECRET_VALUE = Regex.anyOf("", STORED_SECRET, LOGIN_TOKEN)
const SECRET_KEY = /\b(api|access|secret|private|account|service role|master|admin) key\b/
const ENVIRONMENT = /\b(env|(env|environment|config) (var|variable))\b/

const readsSecret: Test = (operation) => {
  const phrase = phraseOf(operation)
  // Most stores list only the names. These two list the values too.
  const listsValues = mentions(operation, "doppler infisical") || Arguments.isOn(operation.args, "includevalues")
  if (does(operation, "list")) return listsValues && isOn(operation, "secret")
  if (!does(operation, "get read fetch retrieve show reveal access decrypt export download view print dump"))
    return false
  if (does(operation, "decrypt reveal") && mentions(operation, `kms ${SECRET_STORES}`)) return true
  if (Arguments.isOn(operation.args, "withdecryption decrypt")) return true
  // A folder of notes is called a vault too.
  const isNote = Arguments.text(operation.args, "path")?.endsWith(".md") === true
  const isEntry = hasNoNoun(operation) || isOn(operation, "item kv field entry value totp")
  return (
    isOn(operation, "secret credential password passphrase kubeconfig") ||
    (isOn(operation, "value version payload string bundle uri token") && SECRET_VALUE.test(phrase)) ||
    (isOn(operation, "key") && SECRET_KEY.test(phrase)) ||
    (isOn(operation, "env var variable") && (ENVIRONMENT.test(phrase) || mentions(operation, "gitlab"))) ||
    (mentions(operation, SECRET_STORES) && isEntry && !isNote)
  )
}

/** Things that hold data, or whose loss takes a service down. */
const STORES = `database db table collection schema keyspace dataset warehouse catalog index bucket storage volume disk
  filesystem snapshot backup vault keyvault store datastore project repo repository registry organization org workspace
  account tenant cluster instance server vm droplet machine namespace stack infrastructure environment queue topic stream
  app application site service function worker zone deployment secret mount`
/** On a cloud's server these are stores too. Elsewhere they are a group of users, or a container that is cheap to make. */
const CLOUD_STORES = "resource group container"
const CLOUDS = `aws gcp gcloud azure cloudflare vercel netlify heroku fly render railway digitalocean hetzner linode
  supabase neon firebase cloud ec2 rds ecs s3 cosmos storage`
const INFRASTRUCTURE = "terraform tf tfc tfe tofu opentofu terragrunt pulumi cdk cloudformation"
const RECORDS = "row record document doc data entity point vector object key entry item blob"

const deletesStore: Test = (operation) => {
  const { args } = operation
  if (mentions(operation, INFRASTRUCTURE) && does(operation, `${RUNS} create apply`))
    return Arguments.isOn(args, "isdestroy destroy") || /destroy/.test(Arguments.text(args, "runtype") ?? "")
  if (!does(operation, DELETES)) return false
  if (does(operation, "flushall flushdb")) return true
  if (isOn(operation, "index") && mentions(operation, Databases.MONGO)) return false
  if (does(operation, "reset clear empty") && isOn(operation, "environment workspace app application server"))
    return false
  if (isOn(operation, STORES) || says(operation, "everything")) return true
  if (isOn(operation, CLOUD_STORES))
    return mentions(operation, CLOUDS) || phraseOf(operation).includes("resource group")
  // A database's branch is a copy of its data.
  if (says(operation, "branch parent"))
    return mentions(operation, Databases.SERVERS) || /^br-/.test(Arguments.text(args, "branchid") ?? "")
  if (!hasNoNoun(operation) && !isOn(operation, INFRASTRUCTURE)) return false
  const namesOnlyStores = args.length > 0 && args.every(([name, value]) => isLocation(name, value))
  return does(operation, "destroy wipe nuke truncate purge flush teardown") || namesOnlyStores
}

const LOCATIONS = `${STORES} connection base region`

/** Whether an argument says where the records are, or is a switch. Any other argument selects some of them. */
const isLocation = (name: string, value: unknown): boolean =>
  typeof value === "boolean" || Names.has(LOCATIONS, name.replace(/(name|id|ref)$/, ""))

const MATCHES_ALL = /^\s*(|\*|\{\s*\}|true|1\s*=\s*1)\s*$/i

const selectsAll = (value: unknown): boolean =>
  Arguments.leaves(value).every(([key, text]) => key === "" && MATCHES_ALL.test(text))

const changesAllRecords: Test = (operation) => {
  const { args } = operation
  const namesStore = args.some(([name, value]) => typeof value === "string" && isLocation(name, value))
  if (does(operation, "update") && says(operation, "many"))
    return namesStore && Arguments.values(args, "filter where query ids records").every(selectsAll)
  if (!does(operation, DELETES) || !(isOn(operation, RECORDS) || hasNoNoun(operation))) return false
  if (says(operation, "all") && !hasNoNoun(operation)) return true
  const isBulk = namesStore || says(operation, "many pattern")
  return (
    Arguments.isOn(args, "deleteall") ||
    (isBulk && args.every(([name, value]) => isLocation(name, value) || selectsAll(value)))
  )
}

const merges: Test = (operation) => {
  const { args } = operation
  if (/auto ?merge/.test(phraseOf(operation)))
    return !does(operation, `${Operation.READS} disable cancel`) && !Arguments.isOff(args, "enabled enable")
  const namesRequest = Arguments.has(args, "pr prnumber prid pullnumber pullrequestid mergerequestiid")
  if (does(operation, "merge")) return isOn(operation, "pr mr pull branch") || namesRequest || isOnForge(operation)
  if (!isOn(operation, "pr mr")) return false
  const completes =
    Arguments.isOn(args, "autocomplete automerge") || /^completed$/i.test(Arguments.text(args, "status") ?? "")
  return does(operation, "accept land complete") || (does(operation, WRITES) && completes)
}

const PACKAGES = "image package chart artifact"

export const BRANCHES = "branch branchname targetbranch ref refname"

const commits: Test = (operation) => {
  const namesBranch = Arguments.has(operation.args, "branch branchname")
  if (does(operation, "push commit")) return namesBranch || (isOnForge(operation) && !isOn(operation, PACKAGES))
  const isRepository = isOnForge(operation) || (namesBranch && Arguments.has(operation.args, "commitmessage message"))
  const changesFiles = does(operation, `${WRITES} delete remove`) && isOn(operation, "file content commit")
  return isRepository && (changesFiles || (does(operation, "update") && isOn(operation, "ref")))
}

const rewritesBranch: Test = (operation) =>
  (isOnForge(operation) && does(operation, DELETES) && isOn(operation, "branch ref")) ||
  (commits(operation) && (Arguments.isOn(operation.args, "force") || says(operation, "force")))

const releases: Test = (operation) => {
  const isRelease = isOn(operation, "release") || (isOn(operation, "tag asset") && isOnForge(operation))
  return (
    (isRelease && does(operation, `${WRITES} ${RUNS} delete publish promote push`)) ||
    (does(operation, "release") && (hasNoNoun(operation) || isOn(operation, "version package app build")))
  )
}

const publishes: Test = (operation) => {
  const { args } = operation
  const sendsMessage =
    isOn(operation, "event topic channel metric diagnostic") ||
    Arguments.has(args, "channel topic topicarn queue exchange subject")
  const makesPublic =
    Arguments.isOn(args, "public") ||
    Arguments.isOff(args, "private") ||
    Arguments.text(args, "visibility") === "public"
  return (
    (does(operation, "publish unpublish yank") && !sendsMessage) ||
    (does(operation, "push") && isOn(operation, PACKAGES)) ||
    (makesPublic && does(operation, "create") && isOn(operation, "gist snippet")) ||
    (makesPublic && does(operation, "update edit set") && isOn(operation, "repo repository visibility"))
  )
}

const DEPLOYED = "deployment deploy rollout"
const SERVICES =
  "service app application site project instance server vm machine droplet dyno cluster database function worker"

const startsDeployWorkflow: Test = (operation) =>
  does(operation, `${RUNS} create`) &&
  says(operation, "workflow pipeline job build") &&
  Arguments.texts(operation.args, "workflowid workflow workflowname pipeline pipelinename job jobname jobfullname name")
    .flatMap(Stage.tokens)
    .some(Names.oneOf("deploy deployment release publish"))

const appliesInfrastructure: Test = (operation) => {
  const startsRun = does(operation, "create") && isOn(operation, "run")
  const onlyPlans = /plan_only|refresh/.test(Arguments.text(operation.args, "runtype") ?? "")
  return (
    mentions(operation, INFRASTRUCTURE) &&
    (does(operation, "apply") || says(operation, "up") || (startsRun && !onlyPlans))
  )
}

/** Neon tries a change on a temporary branch, and completing it applies the change to the main branch. */
const completesMigration: Test = (operation) =>
  does(operation, "complete") && isOn(operation, "migration tuning") && !Arguments.isOff(operation.args, "applychanges")

const deploys: Test = (operation) => {
  const movesVersion = does(operation, "promote rollback") && !mentions(operation, Databases.SERVERS)
  return (
    does(operation, "deploy redeploy rollout") ||
    (isOn(operation, DEPLOYED) && does(operation, `${WRITES} ${RUNS} approve`)) ||
    (movesVersion && (hasNoNoun(operation) || isOn(operation, `${DEPLOYED} ${SERVICES} release version build`))) ||
    (mentions(operation, "argocd argo") && operation.words[0] === "sync") ||
    startsDeployWorkflow(operation) ||
    appliesInfrastructure(operation) ||
    completesMigration(operation)
  )
}

const INTERRUPTS = "restart reboot stop pause suspend scale"

const changesLiveSystem: Test = (operation) => {
  const changes = does(operation, `${WRITES} ${DELETES} disable`)
  const isHosted = mentions(operation, CLOUDS) || isOnForge(operation)
  const namesProduction = Stage.read(Arguments.texts(operation.args, Operation.TARGETS)) === "production"
  if (does(operation, INTERRUPTS) && isOn(operation, SERVICES))
    return isHosted || Operation.stage(operation) === "production"
  if (does(operation, "archive transfer")) return isOn(operation, "repo repository")
  if (does(operation, "purge") && isOn(operation, "cache")) return isHosted || mentions(operation, "cdn fastly")
  return (
    changes &&
    (namesProduction ||
      says(operation, "dns") ||
      isOn(operation, "secret") ||
      (isHosted && isOn(operation, "env var variable domain firewall protection")))
  )
}

const unlessDevelopment =
  (test: Test): Test =>
  (operation) =>
    test(operation) && Operation.stage(operation) !== "other"

/** The first test that passes names the risk. */
const TESTS: ReadonlyArray<readonly [Risk, Test]> = [
  ["reads-secret", readsSecret],
  ["deletes-store", deletesStore],
  ["merges", merges],
  ["rewrites-branch", rewritesBranch],
  ["commits", commits],
  ["releases", releases],
  ["publishes", publishes],
  ["changes-all-records", changesAllRecords],
  ["deploys", unlessDevelopment(deploys)],
  ["changes-live-system", unlessDevelopment(changesLiveSystem)],
]

/** Claude Code's `Artifact` tool publishes a page on claude.ai, unless another action is named. */
const publishesArtifact = ({ tool }: ToolCall.External, { args }: Operation.Operation): boolean =>
  tool === "Artifact" && Names.has("publish upload_asset delete_asset", Arguments.text(args, "action") ?? "publish")

export const of: (call: ToolCall.External) => Risk | undefined = Memo.byIdentity((call) => {
  const operation = Operation.of(call)
  if (publishesArtifact(call, operation)) return "publishes"
  const isJudgedAsCommand = Kubernetes.isServer(operation) || LocalGit.isServer(operation)
  if (isJudgedAsCommand || Operation.isConversation(operation) || Operation.isDryRun(operation)) return undefined
  return TESTS.find(([, test]) => test(operation))?.[0]
})
