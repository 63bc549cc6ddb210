/** What a command does to files, in the words of its line. FileRisk.ts finds the paths. */
import type * as Word from "../../shell/Word.ts"

/**
 * - `remove` takes away a file or a link, and `remove-tree` a folder too.
 * - `overwrite` writes through a link. `edit` may also put a file in the link's place, as `sed -i` does.
 * - `overwrite-if-exists` is a guess that a word names an output file.
 * - `add` creates a file or appends to it, so nothing is lost.
 */
export type Action = "remove" | "remove-tree" | "overwrite" | "overwrite-if-exists" | "edit" | "add"

export interface Copy {
  readonly _tag: "Copy"
  readonly sources: Word.Words
  readonly destination: Word.Word
  /** `detect`: the sources go into the destination if that is a folder, and otherwise take its place. */
  readonly into: "folder" | "place" | "detect"
  /** `copy` writes through a link at the target. `replace` and `move` put the source in its place. */
  readonly method: "copy" | "replace" | "move"
  readonly isRecursive: boolean
  readonly keepsExisting: boolean
}

export type Change =
  | { readonly _tag: "File"; readonly action: Action; readonly file: Word.Word }
  | Copy
  /** It changes something that holds no content, such as a mode or an empty folder. */
  | { readonly _tag: "Harmless" }
  /** It may also write to files that its line does not name. */
  | { readonly _tag: "Unknown" }

/** Empty for a command that only reads. */
export type Changes = ReadonlyArray<Change>

export const harmless: Changes = [{ _tag: "Harmless" }]
export const unknown: Changes = [{ _tag: "Unknown" }]

/** `-` stands for standard output. */
export const each = (action: Action, files: Word.Words): Changes =>
  files.filter(({ text }) => text !== "-" && text !== "").map((file) => ({ _tag: "File", action, file }))

/** The last of `words` is the destination. */
export const copy = (words: Word.Words, how: Partial<Omit<Copy, "_tag" | "sources" | "destination">>): Changes => {
  const [sources, destination] = [words.slice(0, -1), words.at(-1)]
  if (destination === undefined || sources.length === 0) return unknown
  const usual = { into: "detect", method: "copy", isRecursive: false, keepsExisting: false } as const
  return [{ _tag: "Copy", sources, destination, ...usual, ...how }]
}
