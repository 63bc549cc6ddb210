/** What a session stores about handoffs between its events. */
import * as Schema from "effect/Schema"
import * as SessionDocument from "../sessions/SessionDocument.ts"

type Document<A extends { readonly Type: object }> = SessionDocument.SessionDocument<A["Type"]>

const Report = Schema.Struct({ text: Schema.NullOr(Schema.String) })
/** A capture in its own process leaves its message here for the hook that waits for it. */
export const report: Document<typeof Report> = SessionDocument.make("handoff", Report)

const Turns = Schema.Struct({ count: Schema.Int, project: Schema.String })
/** The automatic handoff compares the count to tell whether its brief is out of date. */
export const turns: Document<typeof Turns> = SessionDocument.make("turns", Turns)

const Claim = Schema.Struct({ path: Schema.NullOr(Schema.String) })
/** The file of the claim that this session's first prompt confirms. Null once that is done. */
export const pendingClaim: Document<typeof Claim> = SessionDocument.make("restored", Claim)
