/** Puts the answers that were given in the session's own dialogs in the history. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import * as RequestEnd from "../../domain/approvals/RequestEnd.ts"
import * as Asked from "../../domain/sessions/Asked.ts"
import * as SessionDocument from "../../domain/sessions/SessionDocument.ts"
import { readTail } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as AskedFiles from "../sessions/AskedFiles.ts"
import type { Listener } from "../sessions/Features.ts"

const TAIL_BYTES = 1024 * 1024

/** The engine keeps this in memory, so a tool call reads the disk only in a turn that has had a dialog. */
const dialog = SessionDocument.make("waited", Schema.Struct({ hasOpened: Schema.Boolean }))

const remember = (hasOpened: boolean) =>
  Session.update(dialog, (before) => ((before?.hasOpened ?? false) === hasOpened ? before : { hasOpened }))

/** After a No or Esc, classic hooks hear nothing until the next prompt. The call then has a result, but never ended. */
const declinedEarlier = Effect.fnUntraced(function* (all: ReadonlyArray<Asked.Asked>, transcript: string) {
  const tail = yield* readTail(transcript, TAIL_BYTES)
  for (const asked of all)
    if (RequestEnd.isInTranscript(tail, asked.request)) yield* AskedFiles.settle(asked, { _tag: "Denied" })
})

export const observe: Listener = Effect.fnUntraced(function* (event) {
  const { _tag } = event
  if (_tag === "Tick" || (event._tag === "Started" && event.source !== "resume")) return
  if (_tag === "Waiting") return yield* remember(true)
  const { id, driver, transcript } = yield* Session.identity
  const isMod = driver === "mod"
  const isEnd = _tag === "TurnEnded" || _tag === "Ended" || _tag === "Started"
  if (isMod ? !isEnd && !(yield* Session.read(dialog))?.hasOpened : _tag === "ToolStarted") return
  const all = yield* AskedFiles.all(id)
  if (all.length === 0) return isMod && isEnd ? yield* remember(false) : undefined
  if (_tag === "Prompted" && !isMod && transcript !== undefined) return yield* declinedEarlier(all, transcript)
  const isAttended = yield* SessionUi.use((ui) => ui.isAttended)
  for (const [asked, verdict] of Asked.settledBy(all, event, isMod))
    yield* AskedFiles.settle(asked, isAttended || verdict._tag !== "Denied" ? verdict : { _tag: "Unanswered" })
})
