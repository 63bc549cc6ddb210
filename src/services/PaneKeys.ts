/** Answers a dialog that no hook waits on, by typing one key into the session's terminal. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Answer } from "../domain/approvals/Answer.ts"
import type { Outcome } from "../domain/approvals/Outcome.ts"
import type { Request } from "../domain/sessions/Request.ts"
import type { Row } from "../domain/sessions/SessionList.ts"
import type { FileError } from "./Files.ts"

export class PaneKeys extends Context.Service<
  PaneKeys,
  { readonly send: (row: Row, request: Request, answer: Answer) => Effect.Effect<Outcome, FileError> }
>()("watchdeck/PaneKeys") {}
