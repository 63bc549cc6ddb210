/** Finds the secret file behind a path that does not look like one, because a symbolic link is involved. */
import * as Memo from "../base/Memo.ts"
import * as Path from "../base/Path.ts"
import type { Command } from "../shell/Command.ts"
import type { Surroundings } from "../shell/Reader.ts"
import type { Word } from "../shell/Word.ts"
import * as Location from "./Location.ts"
import type { Scene } from "./Rule.ts"
import * as SecretFile from "./secret/SecretFile.ts"

/** In these folders of the home, ordinary names such as `config` are secrets. They are often links to dotfiles. */
const FOLDERS = ["", ".aws", ".ssh", ".kube", ".docker", ".config", ".config/gh"]

const linksOf = Memo.byIdentity((surroundings: Surroundings) =>
  Location.linksAmong(
    FOLDERS.map((name) => Path.join(surroundings.folders.home, name)),
    surroundings,
  ),
)

/** Most reads are of these, and looking for links would slow each one. */
const SOURCE_CODE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|cs|md|c|h|cpp|swift|kt|vue|css|html)$|\/(src|lib|tests?)$/

export const isSourceCode = (path: string): boolean => SOURCE_CODE.test(path)

/** The real path of a file, and the paths by which the home folder reaches it. */
export const otherPaths = (path: string, surroundings: Surroundings): ReadonlyArray<string> => {
  const real = Location.real(path, surroundings)
  return SOURCE_CODE.test(real) ? [real] : [real, ...Location.aliases(real, linksOf(surroundings), surroundings)]
}

/** In a line with more commands or words, links are not followed. */
const MAX_COUNT = 200

export const kindOf = (file: Word, command: Command, scene: Scene): SecretFile.Kind | undefined => {
  if (command.place !== "local" || Math.max(scene.commands.length, command.args.length) > MAX_COUNT) return undefined
  const path = file.text.length > Path.MAX_LENGTH ? undefined : Location.of(file, command.folder, scene)
  if (path === undefined || SOURCE_CODE.test(path)) return undefined
  return otherPaths(path, scene)
    .filter((other) => other !== path)
    .map((other) => SecretFile.kindOf(other, scene.folders.home))
    .find((kind) => kind !== undefined)
}
