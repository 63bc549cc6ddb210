import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { FileError } from "./Files.ts"

/** Reads and writes files byte for byte, while another program may be writing them too. */
export class ByteFiles extends Context.Service<
  ByteFiles,
  {
    /** `undefined` if the file is missing. Fails on a link. */
    readonly read: (path: string) => Effect.Effect<Uint8Array | undefined, FileError>
    /** Writes a file with mode 0600, and creates its folders with mode 0700. */
    readonly write: (path: string, content: Uint8Array) => Effect.Effect<void, FileError>
    /**
     * Replaces a file atomically and keeps its mode. Returns false and does nothing unless the file holds `expected`.
     * `undefined` means that there is no file, so this also creates and removes files.
     */
    readonly swap: (
      path: string,
      expected: Uint8Array | undefined,
      next: Uint8Array | undefined,
    ) => Effect.Effect<boolean, FileError>
    /** An id that changes when the folder is deleted and created again. Null if the folder does not exist. */
    readonly folderId: (folder: string) => Effect.Effect<string | null, FileError>
  }
>()("watchdeck/ByteFiles") {}
