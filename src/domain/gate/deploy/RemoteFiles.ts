/** The files that a command changes on another machine. */
import * as Memo from "../../base/Memo.ts"
import * as Regex from "../../base/Regex.ts"
import * as Command from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type * as Word from "../../shell/Word.ts"
import * as Code from "../../shell/wrappers/Code.ts"
import * as CommandPattern from "../CommandPattern.ts"
import type { Scene } from "../Rule.ts"
import * as FileChange from "../tamper/FileChange.ts"

const TEMPORARY = /^(\/var|\/private)?\/tmp(\/|$)|^\/dev\/|^\$\{?TMP|^\$\(mktemp/
const BACKUP = /\.(bak|orig|old|dump)\b|backup|\.sql(\.gz)?$/i

const isTemporary = (file: Word.Word, folder: string | undefined): boolean =>
  TEMPORARY.test(Command.pathOf(file, folder) ?? file.text) ||
  (!/^[/~$]/.test(file.text) && TEMPORARY.test(folder ?? ""))

/** In `ssh host cat a > b`, the redirection reaches the remote command but the file is written here. */
const localWrites = Memo.byIdentity(
  ({ commands }: Scene) => new Set(commands.flatMap(({ host, writes }) => (host === undefined ? writes : []))),
)

/** The first operand of these is a script, a mode or an owner. */
const hasLeadingSetting = Names.oneOf("sed gsed perl awk yq chmod chown chattr truncate")

const extracts = CommandPattern.anyOf("tar x*; tar -x|--extract; unzip !-l|-p|-t|-v")

/** Without a named folder, an archive is unpacked where the command runs. */
const unpacksInPlace = (command: Command.Command): boolean =>
  extracts(command) &&
  Options.find(command.args, "-C -d --directory") === undefined &&
  !TEMPORARY.test(command.folder ?? "")

const WRITES_IN_CODE = /\bopen\([^\n]{0,200},\s?(mode=)?['"][wa]|\b(write_text|writeFileSync|file_put_contents)\(/

/** The path in such code is not read, so only a mention of the temporary folder lets it pass. */
const writesInCode = (command: Command.Command): boolean => {
  const code = Code.inline(command) ?? ""
  return WRITES_IN_CODE.test(code) && !code.includes("/tmp/")
}

/** Temporary files and new backups do not count, since nothing that runs depends on them. */
export const areChangedBy = (command: Command.Command, scene: Scene): boolean => {
  if (unpacksInPlace(command) || writesInCode(command)) return true
  const changes = FileChange.of(command, scene.folders.home).filter(({ file }) => !localWrites(scene).has(file))
  const isSetting = (file: Word.Word): boolean =>
    hasLeadingSetting(command.program) && file === Options.read(command.args).operands[0]
  const isCopyToBackup = command.program === "cp" && BACKUP.test(command.args.at(-1)?.text ?? "")
  return changes.some(({ file, isRemoval }) => {
    const isBackup = !isRemoval && (isCopyToBackup || BACKUP.test(file.text))
    return !isBackup && !isSetting(file) && file.text !== "-" && !isTemporary(file, command.folder)
  })
}

const COPY_OPTIONS = {
  scp: "-c -D -F -i -J -l -o -P -S -X",
  rsync: "-e -f --rsh --filter --exclude --include --exclude-from --files-from --chmod --chown --rsync-path",
}
const REMOTE_PATH = /^(?:\w+:\/\/([^/]+)|([^/:\s]{2,}):)(.*)$/
const FTP_START = /(^|;)[ \t]{0,20}-?/
const FTP_VERB = /m?put|reput|m?rm|rmdir|rename|chmod|chown|ln|mirror [^;\n]{0,200}?(-R|--reverse)/
const FTP_CHANGE = Regex.sequence("m", FTP_START, FTP_VERB, /\s/)

/** The machine that `scp`, `rsync` or an FTP client writes to, unless it only writes to the temporary folder. */
export const uploadHost = ({ program, args, input }: Command.Command): string | undefined => {
  const { operands } = Options.read(args, program === "rsync" ? COPY_OPTIONS.rsync : `${COPY_OPTIONS.scp} -b`)
  const last = operands.at(-1)?.text ?? ""
  if (program.endsWith("ftp")) {
    const steps = [input.text?.text, Options.find(args, "-e -c")?.text].join("\n")
    return FTP_CHANGE.test(steps) ? last.replace(/:(?!\/\/).*/, "") || program : undefined
  }
  // `scp` is hardly ever used within one machine, so a destination in a variable is taken for another one.
  if (
    program === "scp" &&
    operands.length > 1 &&
    /^\$\{?\w+\}?$/.test(last) &&
    !operands.slice(0, -1).some(({ text }) => text.includes(":"))
  )
    return last
  const [, inUrl, beforeColon, path = ""] = REMOTE_PATH.exec(last) ?? []
  return operands.length < 2 || TEMPORARY.test(path) ? undefined : (inUrl ?? beforeColon)
}
