/** Where orders are stored, below the state folder. They outlast their session, so that a sender learns their fate. */
import * as Schema from "effect/Schema"
import * as SessionDocument from "../sessions/SessionDocument.ts"
import type { Order } from "./Order.ts"

type Name = Pick<Order, "session" | "id">

export const FOLDER = "steering"

export const folder = (session: string): string => `${FOLDER}/${session}`

export const path = ({ session, id }: Name): string => `${folder(session)}/${id}.json`

/** The masked text of a prompt that was not delivered. */
export const keptPath = ({ session, id }: Name): string => `${folder(session)}/${id}.txt`

/** A sender creates and removes this file to wake the engine. So one watch serves every conversation of a process. */
export const signalPath = (session: string): string => `${FOLDER}/${session}.signal`

/** Names the process that takes this session's orders. A session of an older version has none. */
export const listener = SessionDocument.make(
  "steering",
  Schema.Struct({
    pid: Schema.NullOr(Schema.Finite),
    /** How often in a row the classic Stop hook has had the model go on. */
    inARow: Schema.optionalKey(Schema.Finite),
  }),
)
