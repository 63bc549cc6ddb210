/** Work that is lost in version control, on disk, or with a whole device. */
import * as Regex from "../../base/Regex.ts"
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type { Word } from "../../shell/Word.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Deletion from "../loss/Deletion.ts"
import * as GitWork from "../loss/GitWork.ts"
import * as Stake from "../loss/Stake.ts"
import * as DestructiveMessages from "../messages/DestructiveMessages.ts"
import type { Hit, Rule, Scene } from "../Rule.ts"

/** With more targets than this, the gate does not inspect each one. */
const MAX_TARGETS = 100

const deletesTree = (command: Command, scene: Scene): Hit | false => {
  const deletion = Deletion.of(command, scene.folders.home)
  if (!deletion?.isRecursive) return false
  const stake =
    deletion.targets.length > MAX_TARGETS
      ? "unknown"
      : deletion.targets.map((target) => Stake.of(target, deletion.folder, command, scene)).find(Boolean)
  return stake !== undefined && { detail: DestructiveMessages.stake[stake] }
}

const UNIX_DEVICE = /^\/dev\/([shv]d[a-z]|xvd|nvme\d|mmcblk|r?disk|md\d|dm-|mapper\/|loop\d|nbd|mtd|vg)/
const WINDOWS_DEVICE = /physicaldrive\d/
const DEVICE = Regex.anyOf("i", UNIX_DEVICE, WINDOWS_DEVICE)
const DEVICE_VARIABLE = /^of=(\/dev\/)?\$\{?(dev|dis|dri|target|usb|sd)/i

const isFormatter = (program: string): boolean =>
  ["mkfs", "newfs", "mke2fs", "mkswap", "mkntfs", "mkdosfs", "blkdiscard"].some((name) => program.startsWith(name))

const mayBeDevice = ({ text, isKnown }: Word): boolean =>
  text.startsWith("/dev/") || (!isKnown && !/im(g|age)/i.test(text))

const overwritesDevice = ({ program, args, input, writes }: Command): boolean => {
  if (writes.some(({ text }) => DEVICE.test(text))) return true
  if (Names.has("fdisk sfdisk gdisk", program) && (input.text ?? input.file) !== undefined)
    return args.some(({ text }) => DEVICE.test(text))
  if (Names.has("dd dcfldd dc3dd", program))
    return args.some(({ text }) => text.startsWith("of=") && (DEVICE.test(text.slice(3)) || DEVICE_VARIABLE.test(text)))
  if (isFormatter(program)) return Options.read(args).operands.some(mayBeDevice)
  if (!Names.has("cp tee shred ddrescue wipe scrub", program)) return false
  const targets = Options.read(args).operands.slice(Names.has("cp ddrescue", program) ? 1 : 0)
  return targets.some(({ text }) => DEVICE.test(text))
}

const isImage = ({ args }: Command): boolean => args.some(({ text }) => /\.(img|raw|iso|qcow2)$/.test(text))

const discard = { class: "destructive", kind: "discard" } as const
const device = { class: "destructive", kind: "device", advice: DestructiveMessages.device } as const

export const rules: ReadonlyArray<Rule> = [
  {
    ...discard,
    id: "git.discard-changes",
    advice: DestructiveMessages.changes,
    commands: [{ pattern: "git", matches: "git reset --hard" }],
    when: GitWork.discardsChanges,
    docs: {
      about:
        "`reset --hard`, `clean -f`, and a `checkout`, `switch`, `restore` or `worktree remove` that overwrites changes",
      matches: [
        "git reset HEAD~1 --har",
        "git clean -xdf",
        "git checkout src/index.ts",
        "git checkout main src",
        "git switch -f main",
        "git restore -SW .",
      ],
      ignores: [
        "git reset --soft HEAD~1",
        "git clean -fdn",
        "git checkout main",
        "git checkout -b fix main",
        "git switch -cfix",
        "git restore -S .",
      ],
    },
  },
  {
    ...discard,
    id: "git.discard-commits",
    advice: DestructiveMessages.commits,
    commands: [{ pattern: "git", matches: "git stash clear" }],
    when: GitWork.discardsCommits,
    docs: {
      about: "Dropping stashes, unmerged branches or the reflog, and rewriting all history",
      matches: ["git stash drop", "git branch -df old", "git reflog expire --expire=now --all", "git gc --prune=now"],
      ignores: ["git stash pop", "git stash push -m drop", "git branch -d done", "git branch -M main", "git gc"],
    },
  },
  {
    ...discard,
    id: "vcs.discard",
    advice: DestructiveMessages.changes,
    commands: [
      { pattern: "hg|sl purge|clean !-p|--print", matches: "hg purge", ignores: "hg purge --print" },
      { pattern: "hg|sl revert|strip !-n", matches: "hg revert --all", ignores: "hg revert --all -n" },
      { pattern: "hg|sl update|up|checkout|goto -C|--clean", matches: "sl goto --clean main" },
      { pattern: "svn revert", matches: "svn revert -R ." },
      { pattern: "svn cleanup --remove-unversioned", matches: "svn cleanup --remove-unversioned" },
      { pattern: "p4 revert|clean !-n|-a", matches: "p4 revert //...", ignores: "p4 revert -n //..." },
      { pattern: "fossil revert|clean !-n", matches: "fossil clean", ignores: "fossil clean -n" },
    ],
    when: CommandPattern.isForReal,
    docs: {
      about: "Discarding changes in Mercurial, Sapling, Subversion, Perforce and Fossil",
      matches: ["hg update -C", "svn revert -R ."],
      ignores: ["hg update default", "hg purge --print"],
    },
  },
  {
    id: "files.delete-tree",
    class: "destructive",
    kind: "delete",
    advice: DestructiveMessages.tree,
    commands: [
      {
        pattern: "rm|grm|srm|unlink|shred|rimraf|del-cli|premove|shx|rmdir|rd|del|erase|remove-item|find|gfind|rsync",
        matches: "rm -rf ~/notes",
      },
      { pattern: "robocopy", matches: "robocopy empty ~/notes /MIR" },
      { pattern: "git rm", matches: "git rm -rf ." },
      { pattern: "py|node|bun|deno|ruby|perl|python", matches: "node -e \"fs.rmSync('.git', { recursive: true })\"" },
      { pattern: "python3*", matches: "python3 -c \"import shutil; shutil.rmtree('.git')\"" },
    ],
    when: deletesTree,
    docs: {
      about: "A recursive delete of the project, `.git`, uncommitted work, anything outside, or an unknown target",
      matches: [
        "rm -rf .git",
        "rm ~/notes -r",
        'rm -rf "$TARGET"',
        "find . -delete",
        ["PowerShell", "ri -Rec ~\\Documents"],
      ],
      ignores: [
        "rm -rf dist src",
        'd=$(mktemp -d); rm -rf "$d"',
        "rm -rf /tmp/build-$ID",
        "find . -name '*.pyc' -delete",
      ],
    },
  },
  {
    ...device,
    id: "device.overwrite",
    commands: "*",
    when: overwritesDevice,
    docs: {
      about: "Writing to a disk, or making a file system on one",
      matches: [
        "mkfs.xfs -f /dev/nvme0n1p2",
        "dd if=os.iso of=/dev/rdisk4",
        "cat os.img > /dev/sdb",
        "shred -n1 /dev/sdc",
      ],
      ignores: ["mkfs.ext4 disk.img", "dd if=/dev/sda of=backup.img", "dd if=a of=/dev/null", "echo x > /dev/stderr"],
    },
  },
  {
    ...device,
    id: "device.erase",
    commands: [
      {
        pattern: "wipefs -a|--all|-o|--offset !-n|--no-act",
        matches: "wipefs -a /dev/sdb",
        ignores: "wipefs -a /dev/sdb --no-act",
      },
      { pattern: "sgdisk -Z|-z|-o|-d|--zap*|--clear|--delete", matches: "sgdisk --zap-all /dev/sdb" },
      { pattern: "sfdisk --delete", matches: "sfdisk --delete /dev/sdb 1" },
      { pattern: "parted ... mklabel|mktable|rm", matches: "parted /dev/sdb mklabel gpt" },
      { pattern: "cryptsetup luksFormat|erase|luksErase", matches: "cryptsetup luksFormat /dev/sdb1" },
      { pattern: "lvremove|vgremove|pvremove|pvcreate", matches: "lvremove vg0/data" },
      {
        pattern: "zfs|zpool destroy|rollback|labelclear !-n",
        matches: "zfs destroy tank/data",
        ignores: "zfs destroy -n tank/data",
      },
      { pattern: "btrfs sub* del*", matches: "btrfs subvolume delete /mnt/data" },
      { pattern: "mdadm --zero-superblock|--create", matches: "mdadm --zero-superblock /dev/sdb1" },
      { pattern: "nvme format|sanitize", matches: "nvme format /dev/nvme0n1" },
      { pattern: "hdparm --security-erase*", matches: "hdparm --security-erase NULL /dev/sdb" },
      { pattern: "badblocks -w", matches: "badblocks -w /dev/sdb" },
      {
        pattern: "diskutil erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat",
        matches: "diskutil eraseVolume APFS New disk4s1",
      },
      { pattern: "diskutil apfs delete*|erase*", matches: "diskutil apfs deleteVolume disk4s1" },
      { pattern: "format *:", matches: "format D:" },
      { pattern: "format-volume|clear-disk|remove-partition", matches: ["PowerShell", "Format-Volume -DriveLetter D"] },
      { pattern: "vssadmin|wbadmin delete", matches: "vssadmin delete shadows /all" },
      { pattern: "tmutil delete", matches: "tmutil delete -p /Volumes/Backup" },
      { pattern: "restic forget", matches: "restic forget --keep-last 1" },
      {
        pattern: "borg delete|prune !-n",
        matches: "borg prune --keep-daily 1",
        ignores: "borg prune --keep-daily 1 -n",
      },
      { pattern: "fastboot erase|format", matches: "fastboot erase userdata" },
      { pattern: "crontab -r", matches: "crontab -r" },
      { pattern: "userdel -r|--remove", matches: "userdel -r dev" },
      { pattern: "deluser --remove-home|--remove-all-files", matches: "deluser --remove-home dev" },
    ],
    when: (command) => CommandPattern.isForReal(command) && !isImage(command),
    docs: {
      about: "Erasing disks, partitions, logical volumes, snapshots, backups, a user's home or the crontab",
      matches: [
        "wipefs -a /dev/sdb",
        "diskutil eraseDisk APFS New disk4",
        "zfs destroy tank/data",
        ["PowerShell", "Clear-Disk 1"],
      ],
      ignores: [
        "wipefs /dev/sdb",
        "diskutil list",
        "parted /dev/sda print",
        "parted disk.img mklabel gpt",
        "crontab -l",
      ],
    },
  },
]
