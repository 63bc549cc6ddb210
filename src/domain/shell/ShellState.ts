/** What a shell remembers from one command to the next. The readers change it as they walk along a line. */
import * as Path from "../base/Path.ts"
import type { Command } from "./Command.ts"
import type { Word } from "./Word.ts"

export interface ShellState {
  readonly parent: ShellState | undefined
  /** A plain variable is a list of one word. `@` holds the positional parameters. */
  readonly variables: Map<string, ReadonlyArray<Word>>
  environment: Command["environment"]
  folder: string | undefined
  /** Where `cd -` and `popd` lead. */
  previousFolder: string | undefined
  isTraced: boolean
}

export type Setting = readonly [name: string, value: Word | undefined]

export const make = (folder: string | undefined): ShellState => ({
  parent: undefined,
  variables: new Map(),
  environment: new Map(),
  folder,
  previousFolder: undefined,
  isTraced: false,
})

/** The state of a subshell or a branch. It sees its parent's variables, and its changes do not affect the parent. */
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

const assumed = (word: Word): Word => ({ ...word, isAssumed: true })

/** No variable can have such a name, so it can mark a variable as local to a function. */
const LOCAL = "local "

export const markLocal = (scope: ShellState, name: string): void => void scope.variables.set(LOCAL + name, [])

/** Forgets the local variables of a function that has ended. */
export const dropLocals = ({ variables }: ShellState): void => {
  for (const key of variables.keys())
    if (key.startsWith(LOCAL)) for (const name of [key, key.slice(LOCAL.length)]) variables.delete(name)
}

/** Takes over the changes of a child. If it may not have run, what it changed is no longer certain. */
export const absorb = (scope: ShellState, branch: ShellState, hasRun: boolean): void => {
  for (const [name, words] of branch.variables) {
    if (name === "@") {
      // A branch that may have shifted the parameters leaves them in doubt.
      const before = hasRun ? undefined : lookUp(scope, name)
      if (before !== undefined) scope.variables.set(name, before.map(assumed))
      continue
    }
    // A variable that only the branch sets is either that value or empty. Assume the value.
    const isCertain = hasRun || lookUp(scope, name) === undefined
    const doubted = isCertain ? assumed : (word: Word): Word => ({ ...word, isKnown: false })
    scope.variables.set(name, hasRun ? words : words.map(doubted))
  }
  scope.environment = branch.environment
  scope.isTraced = branch.isTraced || (scope.isTraced && !hasRun)
  if (branch.folder !== scope.folder) move(scope, hasRun ? branch.folder : undefined)
}

/** Reads a branch that may or may not run. */
export const perhaps = <F extends { readonly scope: ShellState }, A>(frame: F, visit: (branch: F) => A): A => {
  const scope = child(frame.scope)
  const result = visit({ ...frame, scope })
  absorb(frame.scope, scope, false)
  return result
}

/** Exports variables. A value of `undefined` unsets one. */
export const setEnvironment = (scope: ShellState, settings: ReadonlyArray<Setting>): void => {
  if (settings.length === 0) return
  scope.environment = new Map([...scope.environment, ...settings])
  for (const [name, value] of settings) scope.variables.set(name, value === undefined ? [] : [value])
}
