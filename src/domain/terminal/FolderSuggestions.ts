/** Which folders are offered for a new session, as the user types. */
import * as Arr from "effect/Array"
import * as Path from "../base/Path.ts"
import * as SessionName from "../sessions/SessionName.ts"

export const MAX_COUNT = 20

export interface Use {
  readonly folder: string
  readonly at: number
}

/** Each project once, the last used first. One of Claude Code's worktrees stands for its repository. */
export const newestFirst = (uses: ReadonlyArray<Use>): ReadonlyArray<string> => [
  ...new Set(
    uses
      .toSorted((one, other) => other.at - one.at)
      .map(({ folder }) => SessionName.projectFolder(Path.normalise(folder))),
  ),
]

const hasInOrder = (text: string, letters: string): boolean => {
  let position = 0
  for (const letter of letters) if ((position = text.indexOf(letter, position) + 1) === 0) return false
  return true
}

const isPath = (typed: string): boolean => /^(~|\.\.?(\/|$))/.test(typed) || Path.isAbsolute(typed)

/** The folder whose entries complete the text, and how their names must begin. */
export const completing = (typed: string, cwd: string, home: string): { parent: string; start: string } => {
  const whole = /^(~|\.\.)$/.test(typed) ? `${typed}/` : typed
  const cut = Math.max(whole.lastIndexOf("/"), Path.isWindows(cwd) ? whole.lastIndexOf("\\") : -1) + 1
  return { parent: Path.resolve(cwd, Path.expand(whole.slice(0, cut), home)), start: whole.slice(cut) }
}

const startsWith = (text: string, start: string): boolean => text.toLowerCase().startsWith(start.toLowerCase())

/** `projects` are newest first, and `names` are the folders in the one that `completing` gives. */
export const of = (
  typed: string,
  { projects, names }: { readonly projects: ReadonlyArray<string>; readonly names: ReadonlyArray<string> },
  { cwd, home }: { readonly cwd: string; readonly home: string },
): ReadonlyArray<string> => {
  const { parent, start } = completing(typed, cwd, home)
  const below = (name: string): string => `${parent.replace(/\/$/, "")}/${name}`
  const wanted = typed.toLowerCase()
  const shown = (folder: string): string => Path.abbreviate(folder, home)
  const tests: ReadonlyArray<(folder: string) => boolean> = isPath(typed)
    ? [(folder) => startsWith(folder, below(start))]
    : [
        (folder) => Path.name(folder).toLowerCase().includes(wanted),
        (folder) => shown(folder).toLowerCase().includes(wanted),
        (folder) => hasInOrder(shown(folder).toLowerCase(), wanted.replaceAll(" ", "")),
      ]
  const completions = names
    .filter((name) => startsWith(name, start) && (start.startsWith(".") || !name.startsWith(".")))
    .toSorted()
    .slice(0, MAX_COUNT)
  const fitting = [...tests.flatMap((fits) => projects.filter(fits)), ...completions.map(below)]
  return Arr.take(new Set(fitting), MAX_COUNT).map(shown)
}
