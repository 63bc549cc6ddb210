/** What a call puts at risk on this machine, so that it can be saved first. */

/** A repository whose working copy, index or refs the call changes through git. */
export interface Repository {
  /** The real path of the working copy. */
  readonly root: string
  /** Refs whose commits the call may drop: `HEAD`, full names, `refs/stash` for every stash, or `*` for all. */
  readonly tips: ReadonlyArray<string>
  /** Ids of commits that are known to stay, such as the target of a reset. */
  readonly keeps: ReadonlyArray<string>
}

export interface Exposure {
  /** `known`: the fields below name all that the call can change. `unknown`: it also runs something that may write. */
  readonly reach: "nothing" | "known" | "unknown"
  /** The existing files and folders that it removes, moves or overwrites. A folder stands for all that is in it. */
  readonly saves: ReadonlyArray<string>
  /** The files that it writes to, whether they exist or not. */
  readonly writes: ReadonlyArray<string>
  readonly repositories: ReadonlyArray<Repository>
}

export const none: Exposure = { reach: "nothing", saves: [], writes: [], repositories: [] }

/** Whether anything is to be saved before the call runs. */
export const isAtRisk = ({ saves, repositories }: Exposure): boolean => saves.length + repositories.length > 0
