/** Recognises the loss of a whole store by its words: a destructive verb next to a database, queue, index or the like. */
import * as Regex from "../../base/Regex.ts"
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Word from "../../shell/Word.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import * as Unknown from "../../shell/wrappers/Unknown.ts"
import * as Stage from "../deploy/Stage.ts"

/** Any destructive verb empties these. */
const isStore = Names.oneOf(`db dbs database databases schema schemas table tables keyspace keyspaces collection
  collections indexes indices queue queues topic topics bucket buckets backup backups vault vaults volume volumes
  datastore datastores eventdata postgres postgresql pg mysql mongo mongodb sqlite redis firestore vhost warehouse datasource`)

/** These words also have harmless meanings, as in `pnpm store prune` and `clean_data.py`, so they need a final verb. */
const isContainer =
  Names.oneOf(`index data dataset datasets store stores storage stream streams snapshot snapshots namespace
  namespaces project projects cluster clusters instance instances tenant tenants organization org repository secrets environment`)

const isFinalVerb = Names.oneOf("drop wipe nuke purge truncate destroy erase delete obliterate clear")
const isMilderVerb = Names.oneOf("reset flush empty clean recreate fresh prune expire remove rm del")

/** What may follow in the same word. Anything else names a part of the store, as in `delete-bucket-policy`. */
const isQualifier = Names.oneOf("all and hard force full local dev staging prod production remote seed now")

const isLoss = (verb: string | undefined, noun: string | undefined): boolean =>
  isFinalVerb(verb) ? isStore(noun) || isContainer(noun) : isMilderVerb(verb) && isStore(noun)

const JOINED = /^(drop|wipe|reset|nuke|flush|purge|clear|delete|truncate)(db|database|tables?|data|index|queue)$/

const tokensOf = (word: string): ReadonlyArray<string> =>
  Stage.tokens(word).flatMap((token) => JOINED.exec(token)?.slice(1) ?? [token])

/** For one name, such as `db:reset`, `drop_all_tables` or `volumeDelete`. */
export const isNamedForLoss = (name: string): boolean => {
  const tokens = tokensOf(name).filter((token) => token !== "all")
  return tokens.some((token, index) => {
    const [next, after] = [tokens[index + 1], tokens[index + 2]]
    return (isLoss(token, next) || isLoss(next, token)) && (after === undefined || isQualifier(after))
  })
}

/** For two subcommands. After a common verb, `db` may just be a name, as in `supervisorctl remove db`. */
const arePairedForLoss = (first: string, second: string): boolean =>
  isLoss(second, tokensOf(first).at(-1)) || (isLoss(first, second) && !Names.has("rm remove del", first))

/** The arguments of these are names of files, packages, processes or tests, or they have rules of their own. */
const takesNames = Names.oneOf(`git hub jj hg svn grep egrep rg ag ack find fd sed awk jq yq cat head tail less diff tee
  sort xargs docker docker-compose podman pm2 supervisorctl helm ip nft tmux screen gem bundle uv poetry conda
  nix watchdeck claude playwright mocha rspec phpunit ruff black mypy tsc shellcheck curl wget ssh scp rsync vim nano`)
const isTaskRunner = Names.oneOf("make gmake task rake npm pnpm yarn bun composer mise gradle gradlew mvn")

/** After one of these subcommands, the other words are names or topics. */
const isHarmlessVerb = Names.oneOf(`help list ls show get describe status search find explain test tests spec lint check
  log logs add install uninstall new generate gen g make revision makemigrations docs completion issue pr mr config cache`)
const isThrowaway = Names.oneOf("test tests testing spec fixture fixtures tmp temp scratch")
const isFlag = Names.oneOf("-y --yes -f --force -v --verbose -q --quiet --no-input --noinput --")

const SCRIPT_ENDING = /\.(sh|bash|ps1|py|rb|php|exs|[cm]?[jt]s)$/
const MAX_SUBCOMMANDS = 4

/** The leading words that may be subcommands. A word after an option is taken for its value. */
const subcommandsOf = ({ args }: Command): ReadonlyArray<string> => {
  const texts = Word.texts(args.slice(0, 24))
  const isValue = (before = ""): boolean => /^-[^=]*$/.test(before) && !isFlag(before)
  const words = texts.filter((text, index) => /^[a-z][\w:-]*$/i.test(text) && !isValue(texts[index - 1]))
  const end = words.findIndex((word) => isHarmlessVerb(word.split(":", 1).join()))
  return words.slice(0, end < 0 ? MAX_SUBCOMMANDS : Math.min(end, MAX_SUBCOMMANDS))
}

/** A script is also known by its folder, as in `db/reset.ts`, and by the package script that starts it. */
const scriptNames = ({ name, via }: Command): ReadonlyArray<string> => {
  if (!SCRIPT_ENDING.test(name.text) && !/^(\.|bin|scripts?)\//.test(name.text)) return []
  const path = name.text.replace(SCRIPT_ENDING, "").split("/").slice(-2).join(" ")
  return [path, ...via.flatMap((step) => / run (\S+)$/.exec(step)?.[1] ?? [])]
}

const SETS_UP_DATABASE =
  /\b(init|initiali[sz]e|setup|rebuild) ?(db|database|schema)\b|\b(db|database) (init|setup|push)\b/
const FILLS_DATABASE = /\b(seed|db|database|migrate)\b/

/** An option can turn a harmless step into a reset: `init-db --force`, `seed.py --wipe`, `serve --reset-db`. */
const resetsByOption = (names: ReadonlyArray<string>, options: ReadonlyArray<string>): boolean => {
  const step = names.flatMap(tokensOf).join(" ")
  const has = (wanted: string): boolean => options.some(Names.oneOf(wanted))
  return (
    (SETS_UP_DATABASE.test(step) && has("-f --force --overwrite")) ||
    (FILLS_DATABASE.test(step) && has("--reset --drop --drop-all --wipe --fresh --truncate --recreate")) ||
    has("--accept-data-loss --allow-data-loss --force-reset") ||
    options.some((option) => /^--(?!no-|skip-|add-|keep-)[a-z-]+$/.test(option) && isNamedForLoss(option))
  )
}

const runsProject = ({ program, args }: Command): boolean => program === "go" && args[0]?.text === "run"

const REMOVING = /drop|wipe|nuke|purge|trunc|destroy|erase|del|obliter|prune|expire|remove|rm\b/
const RESETTING = /reset|clea[rn]|flush|empty|recreate|fresh/
const FORCING = /force|overwrite|loss|^-f$/
/** A quick test that spares nearly every command the rest. */
const MENTIONS_LOSS = Regex.anyOf("i", REMOVING, RESETTING, FORCING)

export const isLostBy = (command: Command): boolean => {
  const { program, name, args, via, isWrapper } = command
  const mentions = (text: string): boolean => text.length < 200 && MENTIONS_LOSS.test(text)
  if (isWrapper || !(mentions(name.text) || args.some(({ text }) => mentions(text)) || via.some(mentions))) return false
  if (
    program === "" ||
    takesNames(program) ||
    Code.isInterpreter(program) ||
    (Unknown.isInert(program) && !runsProject(command))
  )
    return false

  const [scripts, words] = [scriptNames(command), subcommandsOf(command)]
  const options = Word.texts(args).filter((text) => text.startsWith("-"))
  const isOnlyShown = options.some(
    Names.oneOf(isTaskRunner(program) || program === "just" ? "--help -h -n -T --show" : "--help"),
  )
  const isForHelp = args.some(({ text }) => text === "help")
  const isHarmlessStep = words.length === 0 && isHarmlessVerb(args[0]?.text)
  if (isOnlyShown || isForHelp || isHarmlessStep || [...scripts, ...words].flatMap(tokensOf).some(isThrowaway))
    return false

  // A task runner's words are separate tasks, and a script's first subcommand may act on what the script is named for.
  const sequence = isTaskRunner(program) ? [] : [...scripts.slice(0, 1), ...words]
  return (
    [...scripts, ...words].some(isNamedForLoss) ||
    sequence.some((word, index) => arePairedForLoss(word, sequence[index + 1] ?? "")) ||
    resetsByOption([...scripts, ...words], options)
  )
}
