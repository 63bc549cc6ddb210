/** Where a command runs if the `cd` before it fails, as in `cd missing; rm -rf src`. */
import * as Memo from "../../base/Memo.ts"
import * as Path from "../../base/Path.ts"
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Location from "../Location.ts"
import type { Scene } from "../Rule.ts"
import * as Disk from "./Disk.ts"

/** What KnownOutput.ts gives as the output of `mktemp`. */
export const NEW_FOLDER = "/tmp/tmp.XXXXXX"

const isCd = Names.oneOf("cd pushd")

const pathsOf = ({ args, folder }: Command, scene: Scene): ReadonlyArray<string> =>
  Options.read(args).operands.flatMap((word) => Location.of(word, folder, scene) ?? [])

const all = Memo.byIdentity((scene: Scene): ReadonlyMap<Command, string> => {
  const detours = new Map<Command, string>()
  if (!scene.commands.some(({ program }) => isCd(program))) return detours
  const [made, removed] = [new Set<string>(), new Set<string>()]
  const isThere = (folder: string): boolean =>
    made.has(folder) ||
    (!Path.ancestors(folder).some((path) => removed.has(path)) &&
      (folder === scene.cwd ||
        (folder.startsWith(NEW_FOLDER) && Path.parent(folder) === Path.parent(NEW_FOLDER)) ||
        Disk.kindBehind(folder, scene).value === "dir"))
  const after = (cd: Command, folder: string, { afterSuccessOf }: Command): string | undefined => {
    const from = detours.get(cd)
    // The `cd` ran in a subshell, or went nowhere.
    if (folder === cd.folder) return from
    if (!afterSuccessOf?.includes(cd) && !isThere(folder)) return from ?? cd.folder ?? scene.cwd
    // A relative `cd` goes on from where an earlier one has failed.
    const [reached] = from === undefined ? [] : pathsOf({ ...cd, folder: from }, scene)
    return reached === folder ? undefined : reached
  }
  let cd: Command | undefined
  for (const command of scene.commands.filter(({ place }) => place === "local")) {
    const { program, folder } = command
    const detour = cd && folder && after(cd, folder, command)
    if (detour) detours.set(command, detour)
    if (isCd(program)) cd = command
    if (Names.has("mkdir new-item", program))
      for (const path of pathsOf(command, scene).flatMap(Path.ancestors)) made.add(path)
    if (Names.has("rm rmdir mv", program))
      for (const path of pathsOf(command, scene).slice(0, program === "mv" ? -1 : undefined)) {
        made.delete(path)
        removed.add(path)
      }
  }
  return detours
})

/** `undefined` if the command runs in its own folder or not at all. */
export const of = (command: Command, scene: Scene): string | undefined => all(scene).get(command)
