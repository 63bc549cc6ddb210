/** Whether there is a copy of what a call puts at risk. */
import type { Language } from "../base/Phrase.ts"
import * as UndoMessages from "./UndoMessages.ts"

export type Protection =
  /** Nothing is known to be at risk. */
  | { readonly _tag: "Unneeded" }
  | { readonly _tag: "SwitchedOff" }
  | { readonly _tag: "Saved"; readonly snapshot: string; readonly excludes: boolean }
  /** The snapshot holds what fitted. */
  | { readonly _tag: "TooLarge"; readonly snapshot: string }
  | { readonly _tag: "Failed"; readonly snapshot?: string; readonly cause: string }

export const unneeded: Protection = { _tag: "Unneeded" }

export const snapshotOf = (protection: Protection): string | undefined =>
  "snapshot" in protection ? protection.snapshot : undefined

export const isLacking = ({ _tag }: Protection): boolean => _tag === "TooLarge" || _tag === "Failed"

/** Unless `isComplete`, the call may also lose what could not be measured, or is not a file. */
export const describe = (protection: Protection, language: Language, isComplete = true): string => {
  switch (protection._tag) {
    case "Unneeded":
      return UndoMessages.noCopy[language]
    case "SwitchedOff":
      return UndoMessages.switchedOff[language]
    case "Saved":
      if (!isComplete) return UndoMessages.keptInPart[language]
      return (protection.excludes ? UndoMessages.keptExceptExcluded : UndoMessages.kept)[language]
    case "TooLarge":
      return UndoMessages.tooLarge[language]
    case "Failed":
      return UndoMessages.failed[language](protection.cause)
  }
}
