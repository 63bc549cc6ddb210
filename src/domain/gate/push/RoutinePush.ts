/** Recognises a routine push, which trust lets run: one that goes to one unprotected feature branch and loses nothing. */
import type { Command } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import * as Names from "../../shell/Names.ts"
import * as Word from "../../shell/Word.ts"
import * as PushMessages from "../messages/PushMessages.ts"
import type { Hit, Scene } from "../Rule.ts"
import * as SecretInput from "../secret/SecretInput.ts"
import * as Trust from "../trust/Trust.ts"
import * as BeforePush from "./BeforePush.ts"
import * as Branch from "./Branch.ts"
import * as Lease from "./Lease.ts"
import * as Outgoing from "./Outgoing.ts"
import * as PlainPush from "./PlainPush.ts"
import * as Push from "./Push.ts"
import * as Step from "./Step.ts"

const isRoutineOption =
  Names.oneOf(`-u -q -v -4 -6 --set-upstream --quiet --verbose --progress --no-progress --porcelain
  --atomic --verify --no-tags --no-follow-tags --force-with-lease --force-if-includes`)

/** They run the push as another user, with other settings, more than once, or later than the steps that follow it. */
const isObscuring = (wrapper: string): boolean =>
  SecretInput.addsVariables(wrapper) ||
  Names.has(
    `sudo doas pkexec run0 gsudo su sg runuser gosu su-exec setuidgid chroot nsenter unshare systemd-run wsl loop trap watch
    viddy entr watchexec at batch tmux screen concurrently parallel xargs`,
    wrapper,
  )

/** The two sides of the refspec. `HEAD` stands for the branch that is checked out. */
const sidesOf = ({ refspecs: [refspec] }: Push.Push): ReadonlyArray<string> => {
  const [source = "", target = source, ...more] = (refspec?.text ?? "HEAD").split(":")
  return [source, target, ...more].map((side) => side.replace(/^refs\/heads\//, ""))
}

const inWords = (push: Push.Push, earlier: ReadonlyArray<Command>): Push.Objection | undefined => {
  const { command, git, options, refspecs } = push
  const sides = sidesOf(push)
  const [source, target] = sides
  // Git completes `heads/main` to the branch main.
  const isBranch = (side: string): boolean => Push.isBranchName(side) && !/^(refs|heads|tags|remotes)\//.test(side)
  const isOneBranch =
    refspecs.length <= 1 &&
    sides.length === 2 &&
    (target !== "HEAD" || source === "HEAD") &&
    sides.every((side) => side === "HEAD" || isBranch(side))
  const configuring = earlier.find((step) => Step.of(step)._tag === "Configures")
  return (
    Push.objection("options", options.options.find(({ name }) => !isRoutineOption(name))?.name) ??
    Push.objection("options", BeforePush.strangeGlobal(git)) ??
    Push.objection("destination", options.operands.find(({ isKnown, isPattern }) => !isKnown || isPattern)?.text) ??
    Push.objection("destination", isOneBranch ? undefined : Word.texts(refspecs).join(" ")) ??
    Push.objection("commands", BeforePush.isSystemGit(command) ? undefined : command.name.text) ??
    Push.objection("commands", command.via.find(isObscuring)) ??
    Push.objection("variables", Step.strangeVariable(command)) ??
    Push.objection("commands", configuring && Push.nameOf(configuring))
  )
}

const inRepository = (push: Push.Push, earlier: ReadonlyArray<Command>, folder: string, scene: Scene) => {
  const config = GitCommand.config(scene.facts, folder)
  if (config === undefined) return Push.objection("folder", folder)
  const { candidates, created, unknownAfter } = Branch.at(push.command, earlier, folder, scene)
  const [from = "", to = ""] = sidesOf(push)
  if (to === "HEAD" && unknownAfter !== undefined) return Push.objection("commands", Push.nameOf(unknownAfter))
  if (from === "HEAD" && candidates.length === 0) return Push.objection("destination", "HEAD")
  const tags = earlier.map(Step.of).flatMap((step) => (step._tag === "Creates" && step.what === "tag" ? step.name : []))
  const settings = config.filter(({ key }) => key !== "push.useforceifincludes")

  const whenPushing = (source: string): Push.Objection | undefined => {
    const target = to === "HEAD" ? source : to
    const remote = push.remote?.text ?? Push.remotesOf(config, source).push
    const isLocal = scene.facts.git(folder, "rev-parse", "--verify", "-q", `refs/heads/${source}`)._tag === "Known"
    const isBranch = (isLocal || created.includes(source)) && !tags.includes(source) && !tags.includes(target)
    return (
      Push.objection("destination", GitCommand.get(config, `remote.${remote}.url`) ? undefined : remote) ??
      PlainPush.inRefs(scene, folder, remote, target, isLocal && source === target) ??
      Push.objection("destination", isBranch ? undefined : source) ??
      PlainPush.inSettings(settings, remote, source) ??
      Lease.objectionTo(push, { folder, remote, source, target }, earlier, config, scene)
    )
  }
  return (from === "HEAD" ? candidates : [from]).map(whenPushing).find((objection) => objection !== undefined)
}

/** Why a push is not routine, if it is not. */
const objectionTo = (push: Push.Push, folder: string, scene: Scene): Push.Objection | undefined => {
  const earlier = Trust.stepsBefore(push.command, scene)
  if (earlier === undefined) return { clause: "commands", about: "…" }
  const resolved = Branch.withLookUpAsHead(push, earlier)
  return (
    inWords(resolved, earlier) ??
    Push.objection("variables", Push.redirectingVariable(scene)) ??
    inRepository(resolved, earlier, folder, scene)
  )
}

/** The rule for `git push`. A plain push is no finding, and a routine one is waived in a trusted repository. */
export const judge = (command: Command, scene: Scene): Hit | false => {
  const push = Push.of(command)
  const notPlain = push === undefined || Push.isDryRun(push) ? undefined : PlainPush.objectionTo(push, scene)
  if (push === undefined || notPlain === undefined) return false
  const folder = command.place === "local" ? push.git.folder : undefined
  const notRoutine = folder === undefined ? Push.objection("folder", "?") : objectionTo(push, folder, scene)
  const resolved = Branch.withLookUpAsHead(push, Trust.stepsBefore(command, scene) ?? [])
  return {
    advice: PushMessages.advice(Outgoing.risk(resolved, scene), notRoutine),
    clause: PushMessages.clause(notPlain, notRoutine),
    ...(folder !== undefined && notRoutine === undefined && Trust.forRoutineStep(folder, scene)),
  }
}
