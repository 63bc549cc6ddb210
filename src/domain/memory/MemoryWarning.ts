/** Something that the user should know about a memory, although no file is held back for it. */
import type { Phrase } from "../base/Phrase.ts"
import type { Length } from "./MemoryIndex.ts"
import * as MemoryMessages from "./MemoryMessages.ts"

/** `file` is the settings file whose `autoMemoryDirectory` names the folder. */
export interface Moved {
  readonly file: string
  readonly memoryFolder: string
}

export type MemoryWarning =
  | ({ readonly kind: "long-index"; readonly project: string; readonly file: string } & Length)
  | ({ readonly kind: "tracked-setting" | "partial-setting" | "wide-folder" | "shared" } & Moved)
  | { readonly kind: "rewritten" }

/** What is the matter, and what to do about it. */
export const describe = (warning: MemoryWarning): Phrase<readonly [summary: string, remedy: string]> => {
  switch (warning.kind) {
    case "long-index":
      return MemoryMessages.longIndex(warning.file, warning.lines, warning.loadedLines)
    case "tracked-setting":
      return MemoryMessages.trackedSetting(warning.memoryFolder, warning.file)
    case "partial-setting":
      return MemoryMessages.partialSetting(warning.memoryFolder, warning.file)
    case "wide-folder":
      return MemoryMessages.wideFolder(warning.memoryFolder, warning.file)
    case "shared":
      return MemoryMessages.sharedFolder(warning.memoryFolder, warning.file)
    case "rewritten":
      return MemoryMessages.rewritten
  }
}
