import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { FileError } from "./Files.ts"

/** Files that must come through byte for byte, and that another program may be writing. */
export class ByteFiles extends Context.Service<
  ByteFiles,
  {
    /** Nothing if the file is missing. Fails on a link. */
    readonly read: (path: string) => Effect.Effect<Uint8Array | undefined, FileError>
    /** Writes a file, 0600, and its folders, 0700. */
    readonly write: (path: string, content: Uint8Array) => Effect.Effect<void, FileError>
    /**
     * Replaces the user's file in one step and keeps its mode, but only while it holds `expected`. False otherwise.
     * No content stands for no file, so this also makes and removes files.
     */
    readonly swap: (
      path: string,
      expected: Uint8Array | undefined,
      next: Uint8Array | undefined,
    ) => Effect.Effect<boolean, FileError>
    /** Differs for a folder that was removed and made again. Null if there is none. */
    readonly folderId: (folder: string) => Effect.Effect<string | null, FileError>
  }
>()("watchdeck/ByteFiles") {}
