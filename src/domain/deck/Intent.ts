/** What a user can ask of the deck. A front end changes the model only by passing these to `Update`. */
import type * as Data from "effect/Data"
import type { Task } from "../terminal/Task.ts"
import type { Preference } from "./Preferences.ts"

export type Intent = Data.TaggedEnum<{
  /** Also focuses the session's oldest request, unless `keepsFocus` is set. */
  Select: { session: string | undefined; keepsFocus: boolean }
  JumpToNext: { keepsFocus: boolean }
  /** Goes to the selected session, or reopens it if it is lost. */
  Jump: {}
  /** Takes the selected session off the list: for good if it is lost, and otherwise until its status changes. */
  Hide: {}
  ResumeAll: {}
  Interrupt: {}
  /** Asks the user to confirm this for the selected session. */
  Propose: { kind: "HandOff" | "End" | "Undo" }
  NewSession: {}
  /** The folder of the new session is being typed. */
  TypeFolder: { typed: string }
  ToggleMark: {}
  ClearMarks: {}
  Compose: {}
  ShowDiff: {}
  /** The user has the selected session's last reply in view. */
  Seen: {}
  LookBack: { isNearTop: boolean }
  FollowLatest: {}
  Filter: { text: string }
  Focus: { key: string | undefined }
  /** The focus with this serial has been drawn to its end. This starts the delay before an approval counts. */
  Shown: { serial: number | undefined }
  /** The focused request was moved or covered, so it has to be `Shown` again. */
  Moved: {}
  Approve: { serial: number | undefined }
  /** Offers the other ways to say yes, with the same checks as `Approve`. */
  ListWays: { serial: number | undefined }
  Deny: { serial: number | undefined }
  /** This and all up to `Cancel` answer the model's `prompt`, and only a prompt of their own kind. */
  Submit: { text: string }
  Choose: { choices: ReadonlyArray<ReadonlyArray<number>>; texts?: ReadonlyArray<string> }
  PickWay: { position: number }
  SendPrompt: { text: string; isNow: boolean }
  KeepDraft: { text: string }
  StartTask: { task: Task }
  KeepTask: { task: Task }
  Confirm: {}
  ConfirmYolo: {}
  Cancel: {}
  ToggleYolo: {}
  ChangeSetting: { preference: Preference; step: 1 | -1 }
  Import: { withRules: boolean }
  Reload: {}
  Quit: {}
}>
