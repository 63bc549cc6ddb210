/** Says what the outward commands of a call would do, for the owner to confirm. */
import type { Language } from "../base/Phrase.ts"
import * as Text from "../base/Text.ts"
import * as ToolCall from "../claude/ToolCall.ts"
import type * as Command from "../shell/Command.ts"
import type { Measurement } from "../shell/MachineFacts.ts"
import * as Manifest from "../shell/Manifest.ts"
import * as Names from "../shell/Names.ts"
import * as Options from "../shell/Options.ts"
import * as Shield from "../shield/Shield.ts"
import * as Cluster from "./deploy/Cluster.ts"
import * as Stage from "./deploy/Stage.ts"
import type * as Evaluation from "./Evaluation.ts"
import type { Forecast } from "./Finding.ts"
import * as ForecastMessages from "./messages/ForecastMessages.ts"
import * as Outgoing from "./push/Outgoing.ts"
import * as Push from "./push/Push.ts"
import type { Scene } from "./Rule.ts"

/** With one of these arguments, the package is not the one in the current folder. */
const OTHER_PACKAGE = /^(-[wrpFC]|--(workspace|filter|prefix|package|recursive).*|workspaces?)$|^\.|\.tgz$/

const packageOf = ({ program, args, folder }: Command.Command, { facts }: Scene): string | undefined => {
  if (folder === undefined || args.some(({ text }) => OTHER_PACKAGE.test(text))) return undefined
  if (Names.has("npm pnpm yarn bun vsce ovsx np release-it", program)) {
    const manifest = Manifest.nearest(facts, folder)
    return manifest?.text("name")?.concat(" ", manifest.text("version") ?? "")
  }
  const file =
    program === "cargo" ? "Cargo.toml" : Names.has("twine poetry uv hatch flit pdm", program) && "pyproject.toml"
  const table = file && facts.file(`${folder}/${file}`).value?.split(/^\[(?:package|project|tool\.poetry)\]/m)[1]
  const field = (key: string): string | undefined =>
    new RegExp(`^${key} *= *["']([^"'\\n]+)`, "m").exec(table || "")?.[1]
  return field("name")?.concat(" ", field("version") ?? "")
}

const other = ({ command, finding }: Evaluation.Match, scene: Scene, language: Language): ReadonlyArray<string> => {
  const say = ForecastMessages.labels[language]
  const labelled = (label: string, value: string | undefined): string | undefined => value && `  ${label}: ${value}`
  const isLocal = command.place === "local"
  const folder = isLocal ? command.folder : undefined
  const cluster = finding.rule === "outward.cluster" ? Cluster.targetOf(command, scene) : undefined
  const branch = folder && Push.currentBranch(scene.facts, folder)
  const commit = folder && scene.facts.git(folder, "rev-parse", "HEAD").value?.slice(0, 7)
  const isAboutRepository = folder && Names.has("merge release", finding.kind)
  const origin = isAboutRepository ? scene.facts.git(folder, "remote", "get-url", "origin").value : undefined
  const isAboutPackage = isLocal && Names.has("publish release", finding.kind)
  return [
    finding.words.join(" "),
    labelled(say.package, isAboutPackage ? packageOf(command, scene) : undefined),
    labelled(say.repository, Options.find(command.args, "-R --repo")?.text ?? origin?.trim()),
    labelled(say.context, cluster?.context),
    labelled(say.namespace, cluster?.namespace),
    labelled(say.workspace, Stage.workspaceOf(command, scene)),
    labelled(say.from, commit ? `${folder} (${branch ?? "HEAD"} ${commit})` : (folder ?? say.unknownPlace)),
  ].flatMap((line) => line || [])
}

/** Shortens a line for display, masks tokens, and removes the login from URLs. */
const shown = (line: string, language: Language): string => {
  const masked = Shield.mask(line.replace(/(?<=:\/\/)[^/@\s]{1,500}@/g, ""), language)
  return Text.clip(Text.visible(masked).replaceAll("\n", " "), 200)
}

export const linesOf = ({ matches, scene }: Evaluation.Evaluation, language: Language): ReadonlyArray<string> => {
  const blocks = matches
    .filter(({ finding, exception }) => finding.class === "outward" && exception === undefined)
    // The question already shows an MCP call with its arguments, and this machine knows no more about it.
    .filter(({ command }) => command.call === undefined)
    .map((match) => {
      const push = Push.of(match.command)
      return push ? Outgoing.describe(push, scene, language) : other(match, scene, language)
    })
  return [...new Map(blocks.map((block) => [block.join("\n"), block])).values()]
    .flat()
    .map((line) => shown(line, language))
}

/** The fingerprint covers everything that was measured for the lines, full commit ids included, and an MCP call's arguments. */
export const make = (
  lines: ReadonlyArray<string>,
  measured: ReadonlyArray<Measurement>,
  call: ToolCall.Raw,
): Forecast => ({
  lines,
  fingerprint: Text.sha256(
    JSON.stringify([lines, measured, ...(ToolCall.isExternal(call.tool) ? [call.tool, ToolCall.subject(call)] : [])]),
  ),
})
