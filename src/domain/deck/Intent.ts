/** What a user can ask of the deck. A front end changes the model only by passing these to `Update`. */
import type * as Data from "effect/Data"
import type { Preference } from "./Preferences.ts"

export type Intent = Data.TaggedEnum<{
  /** Also focuses the session's oldest request, unless `keepsFocus` is set. */
  Select: { session: string | undefined; keepsFocus: boolean }
  JumpToNext: { keepsFocus: boolean }
  Jump: {}
  Hide: {}
  NewSession: {}
  Filter: { text: string }
  Focus: { key: string | undefined }
  /** The focus with this serial has been drawn to its end. This starts the delay before an approval counts. */
  Shown: { serial: number | undefined }
  /** The focused request was moved or covered, so it has to be `Shown` again. */
  Moved: {}
  Approve: { serial: number | undefined }
  Deny: { serial: number | undefined }
  /** This and the next three answer the model's `prompt`, and only a prompt of their own kind. */
  Submit: { text: string }
  Choose: { choices: ReadonlyArray<ReadonlyArray<number>> }
  ConfirmYolo: {}
  Cancel: {}
  ToggleYolo: {}
  ChangeSetting: { preference: Preference; step: 1 | -1 }
  Import: { withRules: boolean }
  Reload: {}
  Quit: {}
}>
