import * as Schema from "effect/Schema"

export const UndoPreview = Schema.Struct({
  snapshot: Schema.String,
  /** What an undo of that snapshot would do, as `undo --dry-run` prints it. */
  plan: Schema.String,
})
export type UndoPreview = typeof UndoPreview.Type
