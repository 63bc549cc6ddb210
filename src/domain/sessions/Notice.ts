/** Something that a feature wants shown in the status line or the warning band, until it withdraws it. */
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as SessionDocument from "./SessionDocument.ts"

export const Notice = Schema.Struct({
  /** `warning` goes to the band; the others name a segment of the status line. */
  slot: Schema.Literals(["warning", "handoff", "yolo", "orchestrator"]),
  text: Schema.String,
  /** When it expires. */
  until: Schema.optionalKey(Schema.Finite),
  /** The time left is drawn after the text. */
  countsDown: Schema.optionalKey(Schema.Boolean),
})
export type Notice = typeof Notice.Type

export const Board = Schema.Struct({ notices: Schema.Record(Schema.String, Notice) })
export type Board = typeof Board.Type

export const document: SessionDocument.SessionDocument<Board> = SessionDocument.make("notices", Board)

/** The notices for every session, below the state folder. */
export const SHARED_PATH = "notices.json"

/** While a notice with this key exists, the hard threshold causes neither reminders nor a handoff. */
export const BYPASS = "bypass"

/** Sets the key, or removes it if `notice` is undefined. Returns the same board if nothing changes. */
export const pin = (board: Board | undefined, key: string, notice: Notice | undefined): Board | undefined => {
  const { [key]: before, ...others } = board?.notices ?? {}
  if (Json.isSame(before, notice)) return board
  return { notices: notice === undefined ? others : { ...others, [key]: notice } }
}

export const standing = (boards: ReadonlyArray<Board | undefined>, now: number): ReadonlyMap<string, Notice> =>
  new Map(
    boards.flatMap((board) => Object.entries(board?.notices ?? {})).filter(([, { until = Infinity }]) => until > now),
  )
