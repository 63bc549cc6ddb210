/** How a driver of the autonomous handoff can tell that a brief is out of date. */
import * as Schema from "effect/Schema"
import * as Document from "../session/Document.ts"

const Turns = Schema.Struct({ count: Schema.Int, project: Schema.String })

export const document: Document.Document<typeof Turns.Type> = Document.make("turns", Turns)
