/** The files that a change puts at risk, as they are on disk now. */
import * as Path from "../../base/Path.ts"
import type { Command } from "../../shell/Command.ts"
import * as Location from "../Location.ts"
import type { Scene } from "../Rule.ts"
import type * as Change from "./Change.ts"
import * as Disk from "./Disk.ts"
import * as Targets from "./Targets.ts"

export interface FileRisk {
  readonly saves: ReadonlyArray<string>
  readonly writes: ReadonlyArray<string>
  /** Whether the two lists name all that may change. */
  readonly isExact: boolean
}

const none: FileRisk = { saves: [], writes: [], isExact: true }
const unknown: FileRisk = { ...none, isExact: false }

export const union = (all: ReadonlyArray<FileRisk>): FileRisk => ({
  saves: all.flatMap(({ saves }) => saves),
  writes: all.flatMap(({ writes }) => writes),
  isExact: all.every(({ isExact }) => isExact),
})

const at = (path: string, action: Change.Action, scene: Scene): FileRisk => {
  if (/^\/(dev(?!\/shm\/)|proc|sys)(\/|$)/.test(path)) return action === "remove-tree" ? unknown : none
  // A drive that this system does not have, or one of PowerShell's such as `HKLM:`, cannot be looked at.
  if (scene.folders.platform === "windows" ? /\/\w{2,}:/.test(path) : Path.isWindows(path)) return unknown
  const { _tag, value: kind } = scene.facts.kind(path)
  // Saving a path that turns out to be missing does no harm.
  if (_tag === "Unknown") return { ...unknown, saves: action === "add" ? [] : [path] }
  if (action === "remove" || action === "remove-tree") {
    const isRemoved = kind === "file" || kind === "link" || (kind === "dir" && action === "remove-tree")
    return isRemoved ? { ...none, saves: [path] } : none
  }
  const target = kind === "link" ? Location.real(path, scene) : path
  if (target !== path) {
    const behind = at(target, action, scene)
    return action === "edit" ? { ...behind, saves: [path, ...behind.saves] } : behind
  }
  if (kind === undefined) return action === "overwrite-if-exists" ? none : { ...none, writes: [path] }
  if (kind !== "file") return kind === "dir" && action === "edit" ? unknown : none
  return { ...none, saves: action === "add" ? [] : [path], writes: [path] }
}

const atAll = (targets: Targets.Targets, action: Change.Action, scene: Scene): FileRisk =>
  union([
    { ...none, saves: action === "add" ? [] : targets.searched, isExact: targets.isExact },
    ...targets.paths.map((path) => at(path, action, scene)),
  ])

/** What is lost when `source` is copied or moved to exactly `target`. */
const onto = (source: string, target: string, copy: Change.Copy, scene: Scene): FileRisk => {
  const { facts } = scene
  const isTree = copy.isRecursive && Disk.kindBehind(source, scene).value === "dir"
  if (isTree && Disk.kindBehind(target, scene).value === "dir") {
    const [from, to] = [facts.entries(source).value, facts.entries(target).value]
    if (from === undefined || to === undefined) return { ...unknown, saves: copy.keepsExisting ? [] : [target] }
    const taken = new Set(to.map(({ name }) => name))
    return union(
      from.map(({ name }) =>
        taken.has(name)
          ? onto(Path.join(source, name), Location.entry(Path.join(target, name), scene), copy, scene)
          : { ...none, writes: [Path.join(target, name)] },
      ),
    )
  }
  if (copy.keepsExisting) return facts.kind(target)._tag === "Known" ? none : { ...none, writes: [target] }
  return copy.method === "copy" ? at(target, "overwrite", scene) : { ...at(target, "remove", scene), writes: [target] }
}

const copied = (copy: Change.Copy, command: Command, scene: Scene): FileRisk => {
  // The shell expands a last word such as `a.{txt,bak}` first, so only its last path is the destination.
  const last = Targets.of(copy.destination, command, scene)
  const destination = last.paths.at(-1)
  const isFolder = destination !== undefined && Disk.kindBehind(destination, scene).value === "dir"
  const goesInside = copy.into === "folder" || (copy.into === "detect" && isFolder)
  const each = copy.sources.map((word) => {
    const sources = Targets.of(word, command, scene)
    const moved = copy.method === "move" ? atAll(sources, "remove-tree", scene) : { ...none, isExact: sources.isExact }
    if (destination === undefined) return { ...moved, isExact: false }
    const isContent = /(^|\/)\.$/.test(word.text)
    const targetOf = (source: string): string =>
      goesInside && !isContent ? Path.join(Location.real(destination, scene), Path.name(source)) : destination
    const paths = sources.isExact || goesInside ? sources.paths : [...sources.paths, destination]
    return union([moved, ...paths.map((source) => onto(source, targetOf(source), copy, scene))])
  })
  const others = { ...last, paths: copy.method === "move" ? last.paths.slice(0, -1) : [], searched: [] }
  return union([...each, atAll(others, "remove-tree", scene)])
}

export const of = (change: Change.Change, command: Command, scene: Scene): FileRisk => {
  switch (change._tag) {
    case "Harmless":
      return none
    case "Unknown":
      return unknown
    case "File":
      return atAll(Targets.of(change.file, command, scene), change.action, scene)
    case "Copy":
      return copied(change, command, scene)
  }
}
