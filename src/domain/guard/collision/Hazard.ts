/** The commands of a line that could disturb another session, and whether they do. */
import type { EditList } from "../../sessions/EditList.ts"
import type { Command } from "../../shell/Command.ts"
import * as GitCommand from "../../shell/GitCommand.ts"
import type { MachineFacts } from "../../shell/MachineFacts.ts"
import * as Options from "../../shell/Options.ts"
import type { Collision, Peer } from "../Collision.ts"
import * as Folder from "./Folder.ts"
import * as Kill from "./Kill.ts"
import * as PeerProcesses from "./PeerProcesses.ts"
import * as Stash from "./Stash.ts"
import * as WorkingCopy from "./WorkingCopy.ts"

export type Hazard = { readonly command: Command } & (
  | { readonly _tag: "WorkingCopy"; readonly folder: string; readonly extent: WorkingCopy.Extent }
  | { readonly _tag: "Stash"; readonly folder: string; readonly step: Stash.Step }
  | { readonly _tag: "Removal"; readonly removal: Folder.Removal }
  | { readonly _tag: "Kill"; readonly targets: Kill.Selections }
)

/** The session that makes the call. */
export interface Own {
  readonly pid: number | null
  readonly edits: EditList
}

/** Where the folder is uncertain, as after `cd "$(git rev-parse --show-toplevel)"`, the session's own is assumed. */
const ofGit = (command: Command, cwd: string): ReadonlyArray<Hazard> => {
  const git = GitCommand.invocation(command)
  if (Options.has(git.globals, "--git-dir --work-tree")) return []
  const [folder, extent, step] = [git.folder ?? cwd, WorkingCopy.extentOf(git), Stash.stepOf(git)]
  return [
    ...(extent ? [{ _tag: "WorkingCopy", command, folder, extent } as const] : []),
    ...(step ? [{ _tag: "Stash", command, folder, step } as const] : []),
  ]
}

/** Looks only at the line. Most lines have none, and then nothing else needs to be read. */
export const among = (commands: ReadonlyArray<Command>, cwd: string, home: string): ReadonlyArray<Hazard> =>
  commands.flatMap((command) => {
    if (command.place !== "local") return []
    const [removal, targets] = [Folder.removalBy(command, home), Kill.targetsOf(command)]
    return [
      ...(command.program === "git" ? ofGit(command, cwd) : []),
      ...(removal ? [{ _tag: "Removal", command, removal } as const] : []),
      ...(targets.length > 0 ? [{ _tag: "Kill", command, targets } as const] : []),
    ]
  })

/** The folder of each command that makes a stash entry. */
export const stashingFolders = (hazards: ReadonlyArray<Hazard>): ReadonlyArray<string> =>
  hazards.flatMap((hazard) => (hazard._tag === "Stash" && hazard.step._tag === "Push" ? [hazard.folder] : []))

export interface Found {
  readonly command: Command
  readonly collision: Collision
}

export const collisions = (
  hazards: ReadonlyArray<Hazard>,
  peers: ReadonlyArray<Peer>,
  own: Own,
  facts: MachineFacts,
): ReadonlyArray<Found> => {
  const atStashStep = Stash.follow(peers, facts)
  const of = (hazard: Hazard): ReadonlyArray<Collision> => {
    switch (hazard._tag) {
      case "WorkingCopy":
        return WorkingCopy.collisions(hazard.extent, hazard.folder, peers, own.edits, facts)
      case "Stash":
        return atStashStep(hazard.step, hazard.folder)
      case "Removal":
        return Folder.collisions(hazard.removal, peers, facts)
      case "Kill":
        return PeerProcesses.collisions(hazard.targets, peers, own.pid, facts)
    }
  }
  return hazards.flatMap((hazard) => of(hazard).map((collision) => ({ command: hazard.command, collision })))
}
