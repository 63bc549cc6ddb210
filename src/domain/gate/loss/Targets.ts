/** The paths that a word of a command stands for, with wildcards and searches resolved. */
import * as Memo from "../../base/Memo.ts"
import * as Path from "../../base/Path.ts"
import type * as Command from "../../shell/Command.ts"
import * as KnownOutput from "../../shell/KnownOutput.ts"
import type * as MachineFacts from "../../shell/MachineFacts.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Cmdlet from "../../shell/powershell/Cmdlet.ts"
import * as Word from "../../shell/Word.ts"
import * as Location from "../Location.ts"
import type { Scene } from "../Rule.ts"
import * as Printer from "../secret/Printer.ts"
import * as Disk from "./Disk.ts"
import * as FindExpression from "./FindExpression.ts"
import * as Wildcard from "./Wildcard.ts"

export interface Targets {
  /** A path that is written out is listed even if it does not exist. Links above each path are followed. */
  readonly paths: ReadonlyArray<string>
  /** Folders in which a search finds files that cannot be listed. */
  readonly searched: ReadonlyArray<string>
  readonly isExact: boolean
}

const exactly = (paths: ReadonlyArray<string>): Targets => ({ paths, searched: [], isExact: true })
const somewhereIn = (searched: ReadonlyArray<string>): Targets => ({ paths: [], searched, isExact: false })
const unresolved = somewhereIn([])

const union = (all: ReadonlyArray<Targets>): Targets => ({
  paths: all.flatMap(({ paths }) => paths),
  searched: all.flatMap(({ searched }) => searched),
  isExact: all.every(({ isExact }) => isExact),
})

const literal = (word: Word.Word, folder: string | undefined, scene: Scene): string | undefined => {
  const path = Location.of(word, folder, scene)
  if (path === undefined) return undefined
  // The system resolves `..` after following links, so such a path must not be normalised first.
  const written = Path.isAbsolute(word.text) ? word.text : `${folder}/${word.text}`
  const start = scene.folders.platform !== "windows" && word.text.includes("../") ? written : path
  return (/\/\.?$|^\.$/.test(word.text) ? Location.real : Location.entry)(start, scene)
}

const hasDotGlob = Memo.byIdentity(({ commands }: Scene) =>
  commands.some(({ program, args }) => program === "shopt" && args.some(({ text }) => text === "dotglob")),
)

/** What one part of a pattern matches in a folder. `**` reaches any depth, as in zsh and with Bash's `globstar`. */
const step = (folder: string, part: string, isLast: boolean, seesHidden: boolean, scene: Scene) => {
  if (!Wildcard.isIn(part)) return [Path.join(folder, part)]
  const isVisible = ({ name }: MachineFacts.Entry): boolean => seesHidden || part[0] === "." || name[0] !== "."
  const isWanted = (entry: MachineFacts.Entry): boolean => isVisible(entry) && (isLast || entry.kind !== "file")
  if (part === "**") {
    const below = Disk.walk(folder, isVisible, scene)?.filter(isWanted)
    return below && [...(isLast ? [] : [folder]), ...below.map(({ path }) => path)]
  }
  const fold = (text: string): string => (scene.folders.platform === "windows" ? text.toLowerCase() : text)
  const fits = Wildcard.matcher(fold(part))
  // The reader drops quotes, so a part such as `[id]` may have been meant as it is.
  return scene.facts
    .entries(folder)
    .value?.filter((entry) => isWanted(entry) && (entry.name === part || fits(fold(entry.name))))
    .map(({ name }) => Path.join(folder, name))
}

const glob = (word: Word.Word, folder: string | undefined, seesHidden: boolean, scene: Scene): Targets => {
  const parts = word.text.split("/")
  const first = parts.findIndex(Wildcard.isIn)
  const head = first < 0 ? word.text : [...parts.slice(0, first), "."].join("/")
  const start = literal({ ...word, text: head }, folder, scene)
  if (start === undefined) return unresolved
  if (first < 0) return exactly([start])
  const rest = parts.slice(first).filter(Boolean)
  const wantsFolders = word.text.endsWith("/")
  let paths: ReadonlyArray<string> = [start]
  for (const [index, part] of rest.entries()) {
    const isLast = index === rest.length - 1 && !wantsFolders
    const found = paths.map((path) => step(path, part, isLast, seesHidden, scene))
    if (found.includes(undefined)) return somewhereIn([start])
    paths = found.flatMap((some) => some ?? [])
  }
  return exactly(paths.map((path) => (wantsFolders ? Location.real : Location.entry)(path, scene)))
}

const named = (word: Word.Word, folder: string | undefined, seesHidden: boolean, scene: Scene): Targets => {
  if (!word.isKnown || word.text.length > Path.MAX_LENGTH) return unresolved
  if (word.isPattern) {
    const texts = Wildcard.braces(word.text)
    return texts ? union(texts.map((text) => glob({ ...word, text }, folder, seesHidden, scene))) : unresolved
  }
  const path = literal(word, folder, scene)
  return path === undefined ? unresolved : exactly([path])
}

const foundFrom = (start: string, written: string, search: FindExpression.Search, scene: Scene): Targets => {
  const kind = scene.facts.kind(start)
  if (kind._tag !== "Known") return kind._tag === "Absent" ? exactly([]) : unresolved
  if (!search.isReadable) return somewhereIn([start])
  const top = { shown: written, kind: kind.value }
  const candidate = (one: Disk.Found) => ({ ...one, shown: written.replace(/\/$/, "") + one.path.slice(start.length) })
  const isEntered = kind.value === "dir" && search.enters(top, 0)
  const below = isEntered ? Disk.walk(start, (one) => search.enters(candidate(one), one.depth), scene) : []
  if (below === undefined) return somewhereIn([start])
  const selected = below.filter((one) => search.selects(candidate(one), one.depth)).map(({ path }) => path)
  // Nothing removes `.` itself.
  return exactly(search.selects(top, 0) && written !== "." ? [start, ...selected] : selected)
}

/** Cached, because each name in the expression gives a word of its own. */
const foundBy = Memo.byIdentity((scene: Scene) =>
  Memo.byIdentity((command: Command.Command) => {
    const search = FindExpression.read(command)
    return union(
      search.starts.flatMap((word) => {
        const starts = named(word, command.folder, false, scene)
        const written = (path: string): string => (word.isPattern ? path : word.text)
        return [{ ...starts, paths: [] }, ...starts.paths.map((path) => foundFrom(path, written(path), search, scene))]
      }),
    )
  }),
)

const passesNamesOn = Names.oneOf("read mapfile readarray sort uniq head tail tac cat tee tr grep egrep fgrep")
const MAX_PIPE = 16

/** The files whose names a command may print. */
const listedBy = (command: Command.Command, scene: Scene, depth = 0): Targets => {
  const { program, args, folder, input } = command
  if (command.place !== "local" || depth > MAX_PIPE) return unresolved
  if (Names.has("find gfind", program)) return foundBy(scene)(command)
  if (passesNamesOn(program) && input.from[0] !== undefined) return listedBy(input.from[0], scene, depth + 1)
  const among = (words: Word.Words, otherwise: Word.Word): Targets =>
    union((words.length > 0 ? words : [otherwise]).map((word) => named(word, folder, false, scene)))
  const inside = ({ paths, searched }: Targets): Targets => somewhereIn([...paths, ...searched])
  if (program === "ls") return among(Options.read(args).operands, { ...Word.literal("*"), isPattern: true })
  if (Names.has("fd fdfind", program)) {
    const end = args.findIndex(({ text }) => /^(-[xX]|--exec(-batch)?)$/.test(text))
    const { operands } = Options.read(end < 0 ? args : args.slice(0, end), "-e -t -d -E")
    return inside(among(operands.slice(1), Word.literal(".")))
  }
  const grep = Printer.of(command)?.grep
  const listsFiles = grep !== undefined && Options.has(grep.given, "-l -L --files-with-matches --files")
  return listsFiles ? inside(among(grep.files, Word.literal("."))) : unresolved
}

const isWholeSubstitution = (text: string): boolean => /^(\$\{?\w+\}?|\$\(.*\)|`.*`)$/s.test(text)

export const of = (word: Word.Word, command: Command.Command, scene: Scene): Targets => {
  const find = word.sources.find(({ program }) => Names.has("find gfind", program))
  if (find !== undefined && word.isKnown && KnownOutput.found(find).some(({ text }) => text === word.text))
    return find.place === "local" ? foundBy(scene)(find) : unresolved
  const isListed = isWholeSubstitution(word.text) || word.sources.some(({ program }) => Names.has("ls read", program))
  // A filter on the way may change the names, so the list is never exact.
  if (!word.isKnown && isListed)
    return { ...union(word.sources.map((source) => listedBy(source, scene))), isExact: false }
  const isCmdlet = /^[a-z]+-(item|content)$/.test(command.program)
  const isPattern = isCmdlet
    ? !Cmdlet.has(command.args, "-literalpath") && Wildcard.isIn(word.text)
    : word.isPattern || (command.program === "rimraf" && word.text.includes("*"))
  return named({ ...word, isPattern }, command.folder, isCmdlet || find !== undefined || hasDotGlob(scene), scene)
}
