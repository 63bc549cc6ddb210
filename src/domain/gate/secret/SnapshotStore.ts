/** Tells whether a command reads the snapshots, which hold copies of secret files under other names. */
import * as Path from "../../base/Path.ts"
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import * as Location from "../Location.ts"
import * as Wildcard from "../loss/Wildcard.ts"
import type { Hit, Scene } from "../Rule.ts"
import * as SecretLink from "../SecretLink.ts"
import * as FileChange from "../tamper/FileChange.ts"
import * as Grep from "./Grep.ts"
import * as Printer from "./Printer.ts"

/** These show names and sizes at most, or take their words as text. */
const readsNoContent = Names.oneOf(`ls eza tree du df stat test [ find gfind fd fdfind cd pushd echo printf realpath
  readlink dirname basename mkdir export local declare watchdeck get-childitem get-item test-path set-location
  push-location join-path resolve-path write-output write-host`)

const copies = Names.oneOf("cp rsync scp ditto rclone tar gtar bsdtar zip 7z 7za cpio pax copy-item compress-archive")

/** For a path that starts with a variable, or stands in the code of a program. */
const MENTION = /(state|xdg_state_home[})]*)[\\/]+watchdeck[\\/]+snapshots\b/i
/** In a line with more commands or words, links are not followed. */
const MAX_COUNT = 200

const isRecursive = ({ program, name, args }: Command, grep: Grep.Grep | undefined): boolean => {
  if (grep !== undefined) return Grep.isRecursive(grep)
  if (Names.has("cp diff", program)) return Options.has(Options.read(args), "-r -R -a --recursive --archive")
  return copies(program) || Names.has("ag ack", program) || name.text === "Grep"
}

const wordsRead = (command: Command): Word.Words => {
  const { program, args, input } = command
  const redirected = input.file ? [input.file] : []
  if (program === "" || command.isWrapper || readsNoContent(program)) return redirected
  const printer = Printer.of(command)
  const searchesHere = printer?.files.length === 0 && input.from.length === 0 && isRecursive(command, printer.grep)
  if (searchesHere) return [Word.literal(".")]
  const values = args.map((word) => Word.slice(word, /^(if=|--[\w-]+=|(\w+=)?@)/.exec(word.text)?.[0].length ?? 0))
  // `tar -C FOLDER NAME` reads the name in that folder.
  const base = program.endsWith("tar") ? Options.find(args, "-C --directory") : undefined
  const inBase = values
    .filter(({ text }) => text !== base?.text)
    .map((word) => (base && !Path.isAbsolute(word.text) ? Word.join([base, word], "/") : word))
  return [...(printer?.files ?? inBase).filter(({ text }) => !text.startsWith("-")), ...redirected]
}

/** Changing the store is tampering, which has a rule of its own. */
const withoutChanged = (words: Word.Words, command: Command, { folders }: Scene): Word.Words => {
  const changed = new Set(FileChange.of(command, folders.home).map(({ file }) => file.text))
  return words.filter(({ text }) => !changed.has(text))
}

/** `path` may hold wildcards. */
const reaches = (path: string, state: string, isDeep: boolean, { folders: { platform } }: Scene): boolean => {
  const store = Path.comparable(`${state}/snapshots`, platform).split("/")
  const names = Path.comparable(path, platform).split("/", store.length)
  if (names.length < store.length - (isDeep ? 1 : 0)) return false
  return names.every((name, index) => {
    const wanted = store[index] ?? ""
    return (
      name === wanted ||
      ((name !== "**" || index === store.length - 1) && Wildcard.isIn(name) && Wildcard.matcher(name)(wanted))
    )
  })
}

export const isRead = (command: Command, scene: Scene): Hit | false => {
  if (command.place !== "local") return false
  const { state } = scene.folders
  const printer = Printer.of(command)
  const isDeep = isRecursive(command, printer?.grep)
  const isSmall = Math.max(scene.commands.length, command.args.length) <= MAX_COUNT
  const isFileTool = Names.has("Read Grep", command.name.text)
  const followsLinks = isSmall && (printer?.showsValues === true || copies(command.program))

  const isInStore = (word: Word.Word): boolean => {
    if (word.text.length > Path.MAX_LENGTH) return false
    if (!word.isKnown && MENTION.test(word.text)) return true
    const path = Location.of({ ...word, isKnown: word.isKnown || !/^[$`~%(]/.test(word.text) }, command.folder, scene)
    if (path === undefined) return false
    if (reaches(path, state, isDeep, scene)) return true
    if (!isFileTool && (!followsLinks || SecretLink.isSourceCode(path))) return false
    const real = Location.real(path, scene)
    const mayBeStore = isDeep || real.includes("/snapshots")
    return mayBeStore && Location.both(state, scene).some((folder) => reaches(real, folder, isDeep, scene))
  }
  const inStore = wordsRead(command).filter(isInStore)
  const [file] = inStore.length === 0 ? [] : withoutChanged(inStore, command, scene)
  if (file !== undefined) return { words: [command.name.text, file.text] }
  const code = Code.inline(command)
  return code !== undefined && MENTION.test(code) && /\b(open|read)/i.test(code) && {}
}
