/** The Terraform workspace or Pulumi stack that a command would act on. */
import * as Command from "../shell/Command.ts"
import * as Names from "../shell/Names.ts"
import * as Options from "../shell/Options.ts"
import * as Word from "../shell/Word.ts"
import * as Pattern from "./Pattern.ts"
import type { Scene } from "./Rule.ts"

const selectsWorkspace = Pattern.anyOf("terraform|tofu workspace select|new; pulumi stack select")

/** The one that the line selects, or else the workspace on disk. */
export const of = (command: Command.Command, scene: Scene): string | undefined => {
  const selected = scene.flow.before(command).find(selectsWorkspace)?.args.at(-1)?.text
  if (selected !== undefined || command.place !== "local" || !Names.has("terraform tofu", command.program))
    return selected
  const folder = Command.pathOf(Options.find(command.args, "-chdir") ?? Word.literal("."), command.folder)
  return folder === undefined ? undefined : scene.facts.file(`${folder}/.terraform/environment`)?.trim()
}
