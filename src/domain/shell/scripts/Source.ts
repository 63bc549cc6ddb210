/** The files that hold the code which a command starts. */
import * as Path from "../../base/Path.ts"
import type { ScriptLine } from "../ScriptLine.ts"
import * as Word from "../Word.ts"
import type * as Inner from "../wrappers/Inner.ts"

export const MAX_BYTES = 256 * 1024
/** How many files one call may read. */
export const MAX_FILES = 64
/** How deep scripts may start scripts, and files may include files. */
export const MAX_DEPTH = 8
/** How many targets or tasks one command may reach. */
export const MAX_TASKS = 500

export interface Source {
  readonly path: string
  readonly text: string
}

export interface Context extends Inner.Context {
  /** A text file as the line would find it, with what the line has written to it. */
  readonly open: (path: string) => Source | undefined
  readonly isSecret: (variable: string) => boolean
}

/** Such a file holds values and no code. It is never opened, so that no value can reach a verdict. */
export const isEnvFile = (path: string): boolean => /^\.env|\.env$/i.test(Path.name(path))

/** The first of the files that exists in a folder. */
export const first = (folder: string, names: ReadonlyArray<string>, { open }: Context): Source | undefined =>
  names.map((name) => open(Path.resolve(folder, name))).find((source) => source !== undefined)

/** Looks for one of the files in a folder, and then in the folders above it. */
export const nearest = (start: string, names: ReadonlyArray<string>, context: Context): Source | undefined => {
  for (const folder of Path.ancestors(start)) {
    const present = context.facts.list(folder)
    const isThere = (name: string): boolean =>
      present.value?.includes(name) === true || context.textOf(Word.literal(Path.join(folder, name))) !== undefined
    const name = names.find(isThere)
    if (name !== undefined) return context.open(Path.join(folder, name))
    if (present._tag === "Unknown") return undefined
  }
  return undefined
}

/** Where a task's code begins. The YAML and TOML parsers give no positions, so it is searched for below the task's name. */
export const locate = ({ path, text }: Source, task: string, code: string): ScriptLine => {
  const lines = text.split("\n")
  const isHeading = (line: string): boolean => {
    const bare = line.replace(/["'\s]/g, "")
    return [`${task}:`, `${task}=`, `[tasks.${task}]`].some((heading) => bare.startsWith(heading))
  }
  const heading = Math.max(0, lines.findIndex(isHeading))
  const start = code.trim().split("\n", 1).join()
  const found = lines.findIndex((line, index) => index >= heading && line.includes(start))
  return { path, line: Math.max(heading, found) + 1 }
}

/** Stands for a value that is not known. The shell reader takes it for a variable that it does not know either. */
export const placeholder = (name: string): string => `\${${name.replace(/\W+/g, "_").replace(/^(?=\d|$)/, "_")}}`

/** Variables that a task file exports. A value that still needs the shell is not known. */
export const exported = (values: Iterable<readonly [string, string]>): NonNullable<Inner.Inner["environment"]> =>
  Array.from(values, ([name, text]) => [name, /[$`]/.test(text) ? Word.unknown(text) : Word.literal(text)])

/** A value that refers to itself or keeps doubling must not stall the gate. Past this limit, expansion gives nothing. */
export const allowance = (): { readonly spend: (text: string) => boolean; readonly isUsedUp: () => boolean } => {
  let left = 8 * MAX_BYTES
  return { spend: (text) => (left -= 16 + text.length) >= 0, isUsedUp: () => left < 0 }
}
