/** What a session is called, the same in the deck, on the command line and in the band. */

/** Claude Code's name for a session, and whether the user chose it. */
export interface Given {
  readonly text: string
  readonly isChosen: boolean
}

export const given = (name: unknown, source: unknown): Given | null =>
  typeof name === "string" && name !== "" ? { text: name, isChosen: source === "user" } : null

/** The name that the user chose, or else the project's name if no other session shares the project. */
export const of = (id: string, name: Given | null, project: string, isAloneInProject: boolean): string =>
  isAloneInProject && !name?.isChosen ? project : (name?.text ?? `${project}-${id.slice(0, 4)}`)

/** Claude Code makes its worktrees inside their repository, under names that say nothing about the project. */
export const projectFolder = (folder: string): string => folder.replace(/\/\.claude\/worktrees\/.*/s, "")
