/** What a shell remembers from one command to the next. The readers change it as they walk along a line. */
import * as Path from "../base/Path.ts"
import type { Command } from "./Command.ts"
import type { Word } from "./Word.ts"

export interface ShellState {
  readonly parent: ShellState | undefined
  /** A plain variable is a list of one. `@` holds the positional parameters. */
  readonly variables: Map<string, ReadonlyArray<Word>>
  environment: Command["environment"]
  folder: string | undefined
  /** Where `cd -` and `popd` lead. */
  previousFolder: string | undefined
  isTraced: boolean
}

export const make = (folder: string | undefined): ShellState => ({
  parent: undefined,
  variables: new Map(),
  environment: new Map(),
  folder,
  previousFolder: undefined,
  isTraced: false,
})

/** For a subshell or a branch: it sees everything, and its changes stay its own. */
export const child = (parent: ShellState): ShellState => ({ ...parent, parent, variables: new Map() })

export const lookUp = (scope: ShellState | undefined, name: string): ReadonlyArray<Word> | undefined =>
  scope === undefined ? undefined : (scope.variables.get(name) ?? lookUp(scope.parent, name))

export const move = (scope: ShellState, folder: string | undefined): void => {
  scope.previousFolder = scope.folder
  scope.folder = folder !== undefined && folder.length <= Path.MAX_LENGTH ? folder : undefined
}

/** Only one folder of the stack is kept. */
export const pop = (scope: ShellState): void => {
  scope.folder = scope.previousFolder
  scope.previousFolder = undefined
}

/** Takes over the changes of a child. If it may not have run, what it changed is no longer certain. */
export const absorb = (scope: ShellState, branch: ShellState, hasRun: boolean): void => {
  for (const [name, words] of branch.variables) {
    if (name === "@") continue
    // A variable that only the branch sets is that value or empty, and nobody counts on the empty one.
    const isCertain = hasRun || lookUp(scope, name) === undefined
    scope.variables.set(name, isCertain ? words : words.map((word) => ({ ...word, isKnown: false })))
  }
  scope.environment = branch.environment
  scope.isTraced = branch.isTraced || (scope.isTraced && !hasRun)
  if (branch.folder !== scope.folder) move(scope, hasRun ? branch.folder : undefined)
}

/** Exports variables, or with `undefined`, unsets them. */
export const setEnvironment = (
  scope: ShellState,
  settings: ReadonlyArray<readonly [string, Word | undefined]>,
): void => {
  if (settings.length === 0) return
  scope.environment = new Map([...scope.environment, ...settings])
  for (const [name, value] of settings) scope.variables.set(name, value === undefined ? [] : [value])
}
