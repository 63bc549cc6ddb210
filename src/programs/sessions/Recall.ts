/** Finds the task and the last reply of a resumed session in its transcript. */
import * as Effect from "effect/Effect"
import * as LiveBranch from "../../domain/claude/LiveBranch.ts"
import * as Transcript from "../../domain/claude/Transcript.ts"
import type { Beacon } from "../../domain/sessions/Beacon.ts"
import * as Exchange from "../../domain/sessions/Exchange.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as TranscriptRows from "../claude/TranscriptRows.ts"

const MOST_BYTES = 16 * 1024 * 1024

type Recalled = Pick<Beacon, "task" | "lastReply">

export const from = (path: string): Effect.Effect<Recalled, never, Files> =>
  Effect.gen(function* () {
    const end = (yield* Files.use((files) => files.stat(path)))?.size ?? 0
    const found: { prompt?: string; reply?: string } = {}
    let walk = LiveBranch.start
    const hasTask = (): boolean => found.prompt !== undefined && !Exchange.isShortReply(found.prompt)
    const take = (row: string): void => {
      const [place, next] = LiveBranch.step(walk, row)
      walk = next
      // Results are most of a transcript, and need not be parsed.
      if (place === "off" || row.includes('"tool_use_id"')) return
      for (const entry of Transcript.happenings(row)) {
        if (entry._tag === "Reply") found.reply ??= entry.text
        if (entry._tag === "Request" && !hasTask()) found.prompt = entry.text
      }
    }
    yield* TranscriptRows.backwards({ path, start: 0, end }, (rows, bytesRead) => {
      rows.forEach(take)
      return !(hasTask() && found.reply) && walk._tag !== "Finished" && bytesRead < MOST_BYTES
    })
    return {
      ...(found.prompt && { task: Exchange.task(found.prompt) }),
      ...(found.reply && { lastReply: Exchange.reply(found.reply) }),
    }
  }).pipe(Log.orElse("The task could not be read from the transcript.", {}))
