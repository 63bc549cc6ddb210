/** Whether a deploy targets production, judged by the names in the command and its workspace. */
import * as Path from "../../base/Path.ts"
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Location from "../Location.ts"
import type { Scene } from "../Rule.ts"

export type Stage = "production" | "other" | "unstated"

const isOther =
  Names.oneOf(`dev develop development staging stage stg test testing qa uat sandbox sbx preview local localhost
  localstack demo preprod nonprod integration ephemeral minikube kind k3d`)

/** `deployProd` is `deploy` and `prod`. */
export const tokens = (text: string): ReadonlyArray<string> =>
  text
    .slice(0, 1024)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/(pre|non)[-_ ]?prod(uction)?/g, "$1prod")
    .match(/[a-z]+/g) ?? []

export const read = (texts: ReadonlyArray<string>): Stage => {
  const all = texts.flatMap(tokens)
  if (all.some((token) => Names.has("prod production prd", token))) return "production"
  if (all.some(isOther)) return "other"
  return all.includes("live") ? "production" : "unstated"
}

/** Removes the project or home folder from the start of a path, so that /home/dev is not taken for a stage. */
export const withinProject = (text: string, scene: Scene): string => {
  if (!Path.isAbsolute(text) || text.length > Path.MAX_LENGTH) return text
  const { home, platform } = scene.folders
  const below = (folder: string): string | undefined => Path.below(folder, Path.native(text, platform), platform)
  const belowEither = (folder: string) => below(folder) ?? below(Location.real(folder, scene))
  return belowEither(scene.project) ?? belowEither(home) ?? text
}

/** Drops an option's name, such as `--stage`, unless the name is itself a stage, such as `--prod`. */
const clueIn = (arg: string): string =>
  !arg.startsWith("-") || /^--?(prod|production|staging|dev|preview|local)$/i.test(arg)
    ? arg
    : arg.replace(/^[^=]*/, "")

/** The variables that the line sets to choose a target. `NODE_ENV` only chooses how to build. */
export const variablesOf = ({ environment }: Command.Command): ReadonlyArray<string> =>
  [...environment].flatMap(([name, value]) =>
    name !== "NODE_ENV" && /env|stage|profile|workspace|target|stack|context|config|namespace|project/i.test(name)
      ? [value?.text ?? ""]
      : [],
  )

type Clues = () => ReadonlyArray<string>

/** Tries the arguments and variables, the calling scripts, the folder, then `more`. The first that names a stage wins. */
export const of = (command: Command.Command, scene: Scene, ...more: ReadonlyArray<Clues>): Stage => {
  const own = [...Word.texts(command.args).map(clueIn), ...variablesOf(command)]
  const local = (texts: ReadonlyArray<string>) => () => texts.map((text) => withinProject(text, scene))
  for (const clues of [local(own), () => command.via, local([command.folder ?? ""]), ...more]) {
    const stage = read(clues())
    if (stage !== "unstated") return stage
  }
  return "unstated"
}

const selectsWorkspace = CommandPattern.anyOf("terraform|tofu workspace select|new; pulumi stack select")

/** The Terraform workspace or Pulumi stack that the line selects, or else the workspace on disk. */
export const workspaceOf = (command: Command.Command, scene: Scene): string | undefined => {
  const selected = scene.flow.before(command).find(selectsWorkspace)?.args.at(-1)?.text
  if (selected !== undefined || command.place !== "local" || !Names.has("terraform tofu", command.program))
    return selected
  const folder = Command.pathOf(Options.find(command.args, "-chdir") ?? Word.literal("."), command.folder)
  return folder === undefined ? undefined : scene.facts.file(`${folder}/.terraform/environment`).value?.trim()
}
