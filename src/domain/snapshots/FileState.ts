/** What a path holds at one moment. */
import * as Schema from "effect/Schema"

const File = Schema.TaggedStruct("File", {
  mode: Schema.Int,
  size: Schema.Finite,
  /** The inode's number and change time. While they stay the same, so does the content. */
  stamp: Schema.String,
  changedAt: Schema.Finite,
  /** The SHA-256 under which the content is stored. Null if it was not read. */
  hash: Schema.NullOr(Schema.String),
})
export type File = typeof File.Type

export const FileState = Schema.Union([
  File,
  Schema.TaggedStruct("Link", { target: Schema.String, changedAt: Schema.Finite }),
  Schema.TaggedStruct("Folder", { mode: Schema.Int }),
  /** A socket, a pipe or a device, which is neither saved nor replaced. */
  Schema.TaggedStruct("Special", {}),
  Schema.TaggedStruct("Absent", {}),
])
export type FileState = typeof FileState.Type

/** By absolute path. */
export type FileStates = Readonly<Record<string, FileState>>

export const absent: FileState = { _tag: "Absent" }

export const isSame = (one: FileState, other: FileState): boolean => {
  switch (one._tag) {
    case "File":
      if (other._tag !== "File" || one.mode !== other.mode) return false
      return one.hash !== null && other.hash !== null ? one.hash === other.hash : one.stamp === other.stamp
    case "Link":
      return other._tag === "Link" && one.target === other.target
    case "Folder":
      return other._tag === "Folder" && one.mode === other.mode
    default:
      return other._tag === one._tag
  }
}

/** File systems note times in steps: of a few milliseconds, or of two seconds where they show no fraction. */
export const isUnchangedSince = (state: FileState, time: number): boolean =>
  "changedAt" in state && state.changedAt + (state.changedAt % 1000 === 0 ? 2000 : 20) < time

/** The hash that the file had when it was looked at, at `time`, if it cannot have changed since. */
export const knownHash = (file: File, earlier: FileState | undefined, time: number): string | null =>
  earlier?._tag === "File" && earlier.stamp === file.stamp && isUnchangedSince(file, time) ? earlier.hash : null

export const hashOf = (state: FileState): ReadonlyArray<string> =>
  state._tag === "File" && state.hash !== null ? [state.hash] : []

/** Of a mode, git records only whether the file is executable. So a file from git takes the rest from the one on disk. */
export const withModeOf = (onDisk: FileState, fromGit: FileState): FileState =>
  onDisk._tag === "File" && fromGit._tag === "File" && ((onDisk.mode ^ fromGit.mode) & 0o100) === 0
    ? { ...fromGit, mode: onDisk.mode }
    : fromGit
