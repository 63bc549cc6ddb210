/** Work that is lost in version control, on disk, or with a whole device. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Word from "../../shell/Word.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as Deletion from "../loss/Deletion.ts"
import * as GitWork from "../loss/GitWork.ts"
import * as Stake from "../loss/Stake.ts"
import * as DestructiveMessages from "../messages/DestructiveMessages.ts"
import type { Hit, Rule, Scene } from "../Rule.ts"

/** Past this many, targets are not measured one by one. */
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

const DEVICE = /^\/dev\/([shv]d[a-z]|xvd|nvme\d|mmcblk|r?disk|md\d|dm-|mapper\/|loop\d|nbd|mtd|vg)|physicaldrive\d/i

const overwritesDevice = ({ program, args, input, writes }: Command): boolean => {
  if (writes.some(({ text }) => DEVICE.test(text))) return true
  if (Names.has("fdisk sfdisk gdisk", program) && (input.text ?? input.file) !== undefined)
    return args.some(({ text }) => DEVICE.test(text))
  if (Names.has("dd dcfldd dc3dd", program))
    return args.some(
      ({ text }) =>
        text.startsWith("of=") &&
        (DEVICE.test(text.slice(3)) || /^of=(\/dev\/)?\$\{?(dev|dis|dri|target|usb|sd)/i.test(text)),
    )
  const isFormatter =
    program.startsWith("mkfs") ||
    program.startsWith("newfs") ||
    Names.has("mke2fs mkswap mkntfs mkdosfs blkdiscard", program.split(".")[0])
  if (!isFormatter && !Names.has("cp tee shred ddrescue wipe scrub", program)) return false
  const given = Options.read(args)
  if (isFormatter)
    return given.operands.some(
      ({ text, isKnown }) => text.startsWith("/dev/") || (!isKnown && !/im(g|age)/i.test(text)),
    )
  const targets = program === "cp" || program === "ddrescue" ? given.operands.slice(1) : given.operands
  return Word.texts(targets).some((text) => DEVICE.test(text))
}

const isImage = ({ args }: Command): boolean => args.some(({ text }) => /\.(img|raw|iso|qcow2)$/.test(text))

export const rules: ReadonlyArray<Rule> = [
  {
    id: "git.discard-changes",
    class: "destructive",
    kind: "discard",
    advice: DestructiveMessages.changes,
    commands: "git",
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
    id: "git.discard-commits",
    class: "destructive",
    kind: "discard",
    advice: DestructiveMessages.commits,
    commands: "git",
    when: GitWork.discardsCommits,
    docs: {
      about: "Dropping stashes, unmerged branches or the reflog, and rewriting all history",
      matches: ["git stash drop", "git branch -df old", "git reflog expire --expire=now --all", "git gc --prune=now"],
      ignores: ["git stash pop", "git stash push -m drop", "git branch -d done", "git branch -M main", "git gc"],
    },
  },
  {
    id: "vcs.discard",
    class: "destructive",
    kind: "discard",
    advice: DestructiveMessages.changes,
    commands: `hg|sl purge|clean !-p|--print; hg|sl revert|strip !-n; hg|sl update|up|checkout|goto -C|--clean; svn revert
      svn cleanup --remove-unversioned; p4 revert|clean !-n|-a; fossil revert|clean !-n`,
    when: CommandPattern.isForReal,
    docs: {
      about: "The same in Mercurial, Sapling, Subversion, Perforce and Fossil",
      matches: ["hg update -C", "svn revert -R ."],
      ignores: ["hg update default", "hg purge --print"],
    },
  },
  {
    id: "files.delete-tree",
    class: "destructive",
    kind: "delete",
    advice: DestructiveMessages.tree,
    commands: Deletion.PROGRAMS,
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
    id: "device.overwrite",
    class: "destructive",
    kind: "device",
    advice: DestructiveMessages.device,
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
    id: "device.erase",
    class: "destructive",
    kind: "device",
    advice: DestructiveMessages.device,
    commands: `wipefs -a|--all|-o|--offset !-n|--no-act; sgdisk -Z|-z|-o|-d|--zap*|--clear|--delete; sfdisk --delete
      parted ... mklabel|mktable|rm; cryptsetup luksFormat|erase|luksErase; lvremove|vgremove|pvremove|pvcreate
      zfs|zpool destroy|rollback|labelclear !-n; btrfs sub* del*; mdadm --zero-superblock|--create; nvme format|sanitize
      hdparm --security-erase*; badblocks -w; diskutil erase*|zeroDisk|randomDisk|secureErase|partitionDisk|reformat
      diskutil apfs delete*|erase*; format *:; format-volume|clear-disk|remove-partition; vssadmin|wbadmin delete
      tmutil delete; restic forget; borg delete|prune !-n; fastboot erase|format; crontab -r
      userdel -r|--remove; deluser --remove-home|--remove-all-files`,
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
