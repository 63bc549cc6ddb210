/** What a push would send, and where. */
import type { Language } from "../../base/Phrase.ts"
import * as Command from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import type { MachineFacts } from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as ForecastMessages from "../messages/ForecastMessages.ts"
import type { Risk } from "../messages/PushMessages.ts"
import type { Scene } from "../Rule.ts"
import * as Trust from "../trust/Trust.ts"
import * as Branch from "./Branch.ts"
import * as Push from "./Push.ts"

const MAX_COMMITS = 10
const MAX_REFSPECS = 8

type Labels = (typeof ForecastMessages.labels)[Language]

/** An empty `source` deletes the target. */
type Ref = Readonly<Record<"source" | "target", string>>

/** A push in a repository that can be read. */
interface Plan {
  readonly folder: string
  readonly remote: string
  readonly refs: ReadonlyArray<Ref>
  /** The git commands on the line that change the history first. */
  readonly first: ReadonlyArray<string>
  readonly isUncertain: boolean
}

const CHANGES_HISTORY = /^(commit|merge|rebase|cherry-pick|revert|reset|pull|am|tag)$/

const isBulk = ({ options }: Push.Push): boolean => Options.hasAbbreviated(options, "--tags --all --branches --mirror")

const isForced = ({ options, refspecs }: Push.Push): boolean =>
  Options.hasAbbreviated(options, "-f --force --force-with-lease --mirror") ||
  refspecs.some(({ text }) => text.startsWith("+"))

const refOf = (refspec: string, branch: string, { options }: Push.Push): Ref => {
  const [from = "", to = from] = refspec.replace(/^\+/, "").split(":")
  const [source = "", target = ""] = [from, to].map((name) =>
    name === "HEAD" ? branch : name.replace("refs/heads/", ""),
  )
  return { source: Options.hasAbbreviated(options, "-d --delete") ? "" : source, target }
}

const planOf = (push: Push.Push, scene: Scene): Plan | undefined => {
  const { command, git } = push
  const isRedirected =
    Options.has(git.globals, "--git-dir") ||
    command.environment.has("GIT_DIR") ||
    Push.redirectingVariable(scene) !== undefined
  const folder = command.place === "local" && !isRedirected ? git.folder : undefined
  const config = folder === undefined ? undefined : GitCommand.config(scene.facts, folder)
  if (folder === undefined || config === undefined) return undefined

  const earlier = Trust.stepsBefore(command, scene) ?? scene.flow.before(command).toReversed()
  const { candidates, unknownAfter } = Branch.at(command, earlier, folder, scene)
  const branch = candidates.at(-1) ?? "HEAD"
  const remote = push.remote?.text ?? Push.remotesOf(config, branch).push
  const upstream =
    Names.has("upstream tracking", GitCommand.get(config, "push.default")) &&
    GitCommand.get(config, `branch.${branch}.merge`)
  const implied = GitCommand.get(config, `remote.${remote}.push`) ?? (upstream ? `${branch}:${upstream}` : branch)
  const refspecs = push.refspecs.length > 0 || isBulk(push) ? Word.texts(push.refspecs) : [implied]
  const steps = earlier.filter(({ program }) => program === "git").map((step) => GitCommand.invocation(step).subcommand)
  const followsHead = push.refspecs.every(({ text }) => text === "HEAD")
  return {
    folder,
    remote,
    refs: refspecs.map((refspec) => refOf(refspec, branch, push)),
    first: [...new Set(steps.filter((name) => CHANGES_HISTORY.test(name)))],
    isUncertain: followsHead && (unknownAfter !== undefined || new Set(candidates).size > 1),
  }
}

const isTag = (facts: MachineFacts, { folder }: Plan, { source }: Ref): boolean =>
  facts.git(folder, "rev-parse", "--verify", "-q", `refs/tags/${source.replace("refs/tags/", "")}`)._tag === "Known"

/** The newest of the commits that are sent, their number, and the number that only the remote has. */
const commitsOf = (facts: MachineFacts, { folder, remote }: Plan, { source, target }: Ref) => {
  const tracking = `refs/remotes/${remote}/${target}`
  const isKnown = facts.git(folder, "rev-parse", "--verify", "-q", tracking)._tag === "Known"
  const revisions = [source, "--not", isKnown ? tracking : `--remotes=${remote}`, "--"]
  const tip = source.startsWith("-") ? undefined : facts.git(folder, "rev-parse", "--verify", "-q", source).value
  const log =
    tip && facts.git(folder, "log", "--no-show-signature", `-${MAX_COMMITS}`, "--format=%H %s", ...revisions).value
  if (log === undefined) return undefined
  const listed = log.split("\n").filter((line) => line !== "")
  const count =
    listed.length < MAX_COMMITS ? listed.length : Number(facts.git(folder, "rev-list", "--count", ...revisions).value)
  const behind = isKnown ? Number(facts.git(folder, "rev-list", "--count", tracking, `^${source}`, "--").value) : 0
  return { listed, count, behind }
}

/** The gravest thing that the push does, for the first line of a question. */
export const risk = (push: Push.Push, scene: Scene): Risk => {
  const has = (names: string): boolean => Options.hasAbbreviated(push.options, names)
  if (has("--mirror --prune")) return { _tag: "Mirror" }
  if (has("--all --branches")) return { _tag: "AllBranches" }
  const plan = planOf(push, scene)
  const refs = (plan?.refs ?? push.refspecs.map(({ text }) => refOf(text, "HEAD", push))).slice(0, MAX_REFSPECS)
  const namesOf = (some: ReadonlyArray<Ref>): string => some.map(({ target }) => target).join(", ")
  const deleted = refs.filter(({ source, target }) => source === "" && target !== "")
  if (deleted.length > 0) return { _tag: "Deletes", name: namesOf(deleted) }
  const [ref] = refs
  if (ref === undefined || ref.target === "") return { _tag: has("--tags") ? "AllTags" : "Unknown" }
  const single = refs.length === 1 ? plan : undefined
  if (single && isTag(scene.facts, single, ref)) return { _tag: "Tag", name: ref.target.replace("refs/tags/", "") }
  const commits = single?.first.length === 0 ? commitsOf(scene.facts, single, ref) : undefined
  return {
    _tag: "Commits",
    name: namesOf(refs),
    count: commits?.count,
    isForced: isForced(push),
    dropped: isForced(push) ? (commits?.behind ?? 0) : 0,
    isUncertain: plan?.isUncertain ?? false,
  }
}

const flags = (push: Push.Push, say: Labels): ReadonlyArray<string> => {
  const has = (names: string): boolean => Options.hasAbbreviated(push.options, names)
  return [
    isForced(push) && say.force,
    has("--tags --follow-tags --mirror") && say.tags,
    has("--all --branches --mirror") && say.allBranches,
    has("--prune --mirror") && say.prune,
    has("--no-verify") && say.noVerify,
  ].filter((line) => line !== false)
}

const describeRef = (facts: MachineFacts, plan: Plan, ref: Ref, say: Labels): ReadonlyArray<string> => {
  if (ref.source === "") return [say.deletes(ref.target)]
  const heading = `${isTag(facts, plan, ref) ? say.tag : say.branch}: ${ref.source} → ${ref.target}`
  const commits = commitsOf(facts, plan, ref)
  if (commits === undefined) return [heading, say.unreadable]
  const { listed, count, behind } = commits
  return [
    heading,
    say.commits(count),
    ...listed.map((line) => `  ${line.slice(0, 7)}${line.slice(line.indexOf(" "))}`),
    ...(count > listed.length ? [`  ${say.more(count - listed.length)}`] : []),
    ...(behind > 0 ? [say.behind(behind)] : []),
  ]
}

export const describe = (push: Push.Push, scene: Scene, language: Language): ReadonlyArray<string> => {
  const say = ForecastMessages.labels[language]
  const { facts } = scene
  const plan = planOf(push, scene)
  const indented = (lines: ReadonlyArray<string>): ReadonlyArray<string> => lines.map((line) => `  ${line}`)
  if (plan === undefined)
    return [Command.words(push.command).slice(0, 40).join(" "), ...indented([...flags(push, say), say.unreadable])]

  const { folder, remote, refs, first } = plan
  const url = remote.startsWith("-")
    ? undefined
    : facts.git(folder, "remote", "get-url", "--push", "--all", remote).value
  // These facts are not displayed. They are measured so that a change in them changes the fingerprint.
  if (isBulk(push) || Options.has(push.options, "--follow-tags"))
    facts.git(folder, "for-each-ref", "refs/heads", "refs/tags")
  if (first.length > 0) facts.git(folder, "diff-index", "--cached", "HEAD")
  return [
    say.pushTo(url === undefined ? remote : `${remote} (${url.trim().replaceAll("\n", ", ")})`),
    ...indented([
      ...flags(push, say),
      ...refs.slice(0, MAX_REFSPECS).flatMap((ref) => describeRef(facts, plan, ref, say)),
      ...(refs.length > MAX_REFSPECS ? [say.more(refs.length - MAX_REFSPECS)] : []),
      ...(first.length > 0 ? [say.first(first.join(", "))] : []),
    ]),
  ]
}
