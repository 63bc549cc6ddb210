/** What a push would send, and where. */
import type { Language } from "../../base/Phrase.ts"
import * as Command from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import type { MachineFacts } from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as ForecastMessages from "../messages/ForecastMessages.ts"
import type { Scene } from "../Rule.ts"
import * as Push from "./Push.ts"

const MAX_COMMITS = 10
const MAX_REFSPECS = 8

type Route = Readonly<Record<"folder" | "remote" | "source" | "target", string>>
type Labels = (typeof ForecastMessages.labels)[Language]

const commits = (facts: MachineFacts, { folder, remote, source, target }: Route, say: Labels): Array<string> => {
  const tracking = `refs/remotes/${remote}/${target}`
  const isKnown = facts.git(folder, "rev-parse", "--verify", "-q", tracking)._tag === "Known"
  const revisions = [source, "--not", isKnown ? tracking : `--remotes=${remote}`, "--"]
  const tip = source.startsWith("-") ? undefined : facts.git(folder, "rev-parse", "--verify", "-q", source).value
  const log =
    tip && facts.git(folder, "log", "--no-show-signature", `-${MAX_COMMITS}`, "--format=%H %s", ...revisions).value
  if (log === undefined) return [say.unreadable]
  const listed = log.split("\n").filter((line) => line !== "")
  const count =
    listed.length < MAX_COMMITS ? listed.length : Number(facts.git(folder, "rev-list", "--count", ...revisions).value)
  const lost = isKnown ? Number(facts.git(folder, "rev-list", "--count", tracking, `^${source}`, "--").value) : 0
  return [
    say.commits(count),
    ...listed.map((line) => `  ${line.slice(0, 7)}${line.slice(line.indexOf(" "))}`),
    ...(count > listed.length ? [`  ${say.more(count - listed.length)}`] : []),
    ...(lost > 0 ? [say.behind(lost)] : []),
  ]
}

const flags = ({ options, refspecs }: Push.Push, say: Labels): ReadonlyArray<string> => {
  const has = (names: string): boolean => Options.hasAbbreviated(options, names)
  return [
    (has("-f --force --force-with-lease --mirror") || refspecs.some(({ text }) => text.startsWith("+"))) && say.force,
    has("--tags --follow-tags --mirror") && say.tags,
    has("--all --branches --mirror") && say.allBranches,
    has("--prune --mirror") && say.prune,
    has("--no-verify") && say.noVerify,
  ].filter((line) => line !== false)
}

/** The branch that an earlier step of the line checks out. */
const switchedTo = (steps: ReadonlyArray<GitCommand.Invocation>): string | undefined => {
  const step = steps.find(
    ({ subcommand, args }) => Names.has("checkout switch", subcommand) && !args.some(({ text }) => text === "--"),
  )
  return step && Options.read(step.args).operands[0]?.text
}

const CHANGES_HISTORY = /^(commit|merge|rebase|cherry-pick|revert|reset|pull|am|tag)$/

export const describe = (push: Push.Push, scene: Scene, language: Language): ReadonlyArray<string> => {
  const say = ForecastMessages.labels[language]
  const { facts } = scene
  const { command, git, options } = push
  const isRedirected =
    Options.has(git.globals, "--git-dir") ||
    command.environment.has("GIT_DIR") ||
    Push.redirectingVariable(scene) !== undefined
  const folder = command.place === "local" && !isRedirected ? git.folder : undefined
  const config = folder === undefined ? undefined : GitCommand.config(facts, folder)
  const indented = (lines: ReadonlyArray<string>): ReadonlyArray<string> => lines.map((line) => `  ${line}`)
  if (folder === undefined || config === undefined)
    return [Command.words(command).slice(0, 40).join(" "), ...indented([...flags(push, say), say.unreadable])]

  const earlier = scene.flow.before(command).filter(({ program }) => program === "git")
  const steps = earlier.map(GitCommand.invocation)
  const branch = switchedTo(steps) ?? Push.currentBranch(facts, folder) ?? "HEAD"
  const remote = push.remote?.text ?? Push.remotesOf(config, branch).push
  const url = remote.startsWith("-")
    ? undefined
    : facts.git(folder, "remote", "get-url", "--push", "--all", remote).value
  const upstream =
    Names.has("upstream tracking", GitCommand.get(config, "push.default")) &&
    GitCommand.get(config, `branch.${branch}.merge`)
  const isBulk = Options.hasAbbreviated(options, "--tags --all --branches --mirror")
  const implied = GitCommand.get(config, `remote.${remote}.push`) ?? (upstream ? `${branch}:${upstream}` : branch)
  const refspecs = push.refspecs.length > 0 || isBulk ? Word.texts(push.refspecs) : [implied]

  const refs = refspecs.slice(0, MAX_REFSPECS).flatMap((refspec) => {
    const [from = "", to = from] = refspec.replace(/^\+/, "").split(":")
    const [source = "", target = ""] = [from, to].map((name) =>
      name === "HEAD" ? branch : name.replace("refs/heads/", ""),
    )
    if (source === "" || Options.hasAbbreviated(options, "-d --delete")) return [say.deletes(target)]
    const isTag = facts.git(folder, "rev-parse", "--verify", "-q", `refs/tags/${source}`)._tag === "Known"
    return [
      `${isTag ? say.tag : say.branch}: ${source} → ${target}`,
      ...commits(facts, { folder, remote, source, target }, say),
    ]
  })
  const first = steps.map(({ subcommand }) => subcommand).filter((name) => CHANGES_HISTORY.test(name))
  // These facts are not displayed. They are measured so that a change in them changes the fingerprint.
  if (isBulk || Options.has(options, "--follow-tags")) facts.git(folder, "for-each-ref", "refs/heads", "refs/tags")
  if (first.length > 0) facts.git(folder, "diff-index", "--cached", "HEAD")
  return [
    say.pushTo(url === undefined ? remote : `${remote} (${url.trim().replaceAll("\n", ", ")})`),
    ...indented([
      ...flags(push, say),
      ...refs,
      ...(refspecs.length > MAX_REFSPECS ? [say.more(refspecs.length - MAX_REFSPECS)] : []),
      ...(first.length > 0 ? [say.first([...new Set(first.toReversed())].join(", "))] : []),
    ]),
  ]
}
