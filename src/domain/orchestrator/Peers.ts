/** The other sessions that Session Orchestrator knows of. Some of them may have a beacon too. */
import * as Schema from "effect/Schema"
import * as Document from "../session/Document.ts"

const Peers = Schema.Struct({ ids: Schema.Array(Schema.String) })
type Peers = typeof Peers.Type

export const document: Document.Document<Peers> = Document.make("orchestrator-peers", Peers)
