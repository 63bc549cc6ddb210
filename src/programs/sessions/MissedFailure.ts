/** When a `-p` run fails, Claude Code exits without waiting for the classic hook that reports the failure. */
import * as Effect from "effect/Effect"
import type { SessionEvent } from "../../domain/claude/Protocol.ts"
import * as TranscriptFailure from "../../domain/claude/TranscriptFailure.ts"
import * as Turn from "../../domain/sessions/Turn.ts"
import { type FileError, type Files, readTail } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as Session from "../../services/Session.ts"
import * as OwnBeacon from "./OwnBeacon.ts"

const TAIL_BYTES = 256 * 1024

/** The events that should have come before this one. */
export const before = Effect.fnUntraced(
  function* (event: SessionEvent): Effect.fn.Return<ReadonlyArray<SessionEvent>, FileError, Files | Session.Session> {
    if (event._tag !== "Ended" || (yield* OwnBeacon.read)?.attended !== false) return []
    const [{ transcript }, turn] = [yield* Session.identity, yield* Session.read(Turn.document)]
    if (transcript === undefined || turn?.endedAt !== null) return []
    const failure = TranscriptFailure.atEnd(yield* readTail(transcript, TAIL_BYTES))
    return failure === undefined ? [] : [{ _tag: "TurnEnded", outcome: "failed", failure }]
  },
  Log.orElse("The transcript could not be read.", []),
)
