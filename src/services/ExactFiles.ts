import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { FileState } from "../domain/snapshots/FileState.ts"
import type { FileError } from "./Files.ts"

/** Files as a backup must see them: no link is followed, and names and modes are exact. Paths are as in `FileName`. */
export class ExactFiles extends Context.Service<
  ExactFiles,
  {
    /** A file's content is not read, so it has no hash. */
    readonly look: (path: string) => Effect.Effect<FileState, FileError>
    readonly names: (folder: string) => Effect.Effect<ReadonlyArray<string>, FileError>
    /** SHA-256, in hex. */
    readonly hash: (path: string) => Effect.Effect<string, FileError>
    /** Copies to a new name, by copy-on-write where the file system has it. */
    readonly copy: (from: string, to: string) => Effect.Effect<void, FileError>
    readonly link: (target: string, path: string) => Effect.Effect<void, FileError>
    /** Also makes the folders above it. */
    readonly makeFolder: (path: string) => Effect.Effect<void, FileError>
    readonly setMode: (path: string, mode: number) => Effect.Effect<void, FileError>
    readonly rename: (from: string, to: string) => Effect.Effect<void, FileError>
    /** Removes a file, a link or an empty folder, if there is one. */
    readonly remove: (path: string) => Effect.Effect<void, FileError>
    /** Removes a folder and all that is in it. */
    readonly removeTree: (path: string) => Effect.Effect<void, FileError>
  }
>()("watchdeck/ExactFiles") {}
