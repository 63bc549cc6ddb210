/** How a capture that runs apart from its session tells the waiting hook what came of it. */
import * as Schema from "effect/Schema"
import * as Document from "../session/Document.ts"

const Report = Schema.Struct({ text: Schema.NullOr(Schema.String) })

export const document: Document.Document<typeof Report.Type> = Document.make("handoff", Report)
