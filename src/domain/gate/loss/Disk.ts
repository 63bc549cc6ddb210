/** Looks at folders through the machine's facts. `undefined` means that a fact is missing or a limit is reached. */
import * as Arr from "effect/Array"
import * as Path from "../../base/Path.ts"
import * as MachineFacts from "../../shell/MachineFacts.ts"
import type { Surroundings } from "../../shell/Reader.ts"
import * as Location from "../Location.ts"
import * as BuildOutput from "./BuildOutput.ts"

const MAX_ENTRIES = 50_000
const PATHS_PER_COMMAND = 200

/** The working copy around a folder. */
export const rootOf = (folder: string, { facts }: Surroundings): MachineFacts.Fact<string> => {
  const markers = Path.ancestors(folder).map((root) => ({ root, marker: facts.kind(Path.join(root, ".git")) }))
  const nearest = markers.find(({ marker }) => marker._tag !== "Absent")
  return nearest?.marker._tag === "Unknown" ? MachineFacts.unknown : MachineFacts.measured(nearest?.root)
}

/** Those of the paths that are, or lie in, a folder that git ignores and that a tool makes again. */
export const buildOutputAmong = (
  paths: ReadonlyArray<string>,
  surroundings: Surroundings,
): ReadonlySet<string> | undefined => {
  const { facts } = surroundings
  const roots = new Map<string, MachineFacts.Fact<string>>()
  const named = paths
    .filter((path) => path.split("/").some(BuildOutput.isFolderName))
    .map((path) => {
      const parent = Path.parent(path)
      const root = roots.get(parent) ?? rootOf(parent, surroundings)
      roots.set(parent, root)
      const folders = Path.ancestors(path).filter(
        (folder) =>
          folder.length > (root.value?.length ?? Infinity) &&
          BuildOutput.isFolderName(Path.name(folder)) &&
          (folder !== path || facts.kind(path).value === "dir"),
      )
      return { path, root, folders }
    })
  if (named.some(({ root }) => root._tag === "Unknown")) return undefined
  const answers = Object.entries(Arr.groupBy(named, ({ root }) => root.value ?? "")).flatMap(([root, inside]) =>
    Arr.chunksOf(new Set(inside.flatMap(({ folders }) => folders)), PATHS_PER_COMMAND).map((folders) =>
      facts.git(root, "-c", "core.quotePath=false", "check-ignore", "--", ...folders),
    ),
  )
  if (answers.some(({ _tag }) => _tag === "Unknown")) return undefined
  const ignored = new Set(answers.flatMap(({ value }) => value?.split("\n") ?? []))
  return new Set(named.filter(({ folders }) => folders.some((folder) => ignored.has(folder))).map(({ path }) => path))
}

/** If git cannot tell what it ignores, every path is kept. */
export const withoutBuildOutput = (paths: ReadonlyArray<string>, surroundings: Surroundings): ReadonlyArray<string> => {
  const output = buildOutputAmong(paths, surroundings)
  return paths.filter((path) => !output?.has(path))
}

export interface Found extends MachineFacts.Entry {
  readonly path: string
  /** 1 for what lies directly in the folder. */
  readonly depth: number
}

/** All below a folder. It follows no link, and enters only the folders that `enters` accepts and that are no build output. */
export const walk = (
  start: string,
  enters: (folder: Found) => boolean,
  surroundings: Surroundings,
): ReadonlyArray<Found> | undefined => {
  let all: ReadonlyArray<Found> = []
  let level: ReadonlyArray<string> = [start]
  for (let depth = 1; level.length > 0; depth++) {
    const listings = level.map((folder) => ({ folder, entries: surroundings.facts.entries(folder).value }))
    if (listings.some(({ entries }) => entries === undefined)) return undefined
    const found = listings.flatMap(({ folder, entries = [] }) =>
      entries.map((entry) => ({ ...entry, path: Path.join(folder, entry.name), depth })),
    )
    all = all.concat(found)
    const folders = found.filter((one) => one.kind === "dir" && enters(one))
    const output = buildOutputAmong(
      folders.filter(({ name }) => BuildOutput.isFolderName(name)).map(({ path }) => path),
      surroundings,
    )
    if (output === undefined || all.length > MAX_ENTRIES) return undefined
    level = folders.map(({ path }) => path).filter((path) => !output.has(path))
  }
  return all
}

/** What a path is once a link at its end is followed. */
export const kindBehind = (path: string, surroundings: Surroundings): MachineFacts.Fact<string> => {
  const kind = surroundings.facts.kind(path)
  return kind.value === "link" ? surroundings.facts.kind(Location.real(path, surroundings)) : kind
}
