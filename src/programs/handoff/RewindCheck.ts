/**
 * `/rewind` writes nothing to the transcript. Only the next row shows it, by naming an earlier row as its parent.
 * If `/handoff` or `/compact` comes straight after the rewind, that row may be written only after the capture.
 */
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as Capture from "./Capture.ts"
import { FactSource } from "./FactSource.ts"

const CHECK_MS = 100
const NEW_BYTES = 1024 * 1024

const nextRow = Effect.fnUntraced(function* (path: string, offset: number) {
  const bytes = yield* Files.use((files) => files.readBytes(path, offset, NEW_BYTES))
  if (bytes.length === NEW_BYTES || new TextDecoder().decode(bytes).includes('"parentUuid"')) return "written"
  return (yield* OwnBeacon.read) === undefined ? "session ended" : "missing"
})

/** Waits for the next row, and writes the brief again if it described turns that were taken back. */
export const rewriteIfRewound = Effect.fnUntraced(
  function* (order: Capture.Order, saved: Capture.Saved, waitMs: number) {
    const [path, before] = [order.subject.transcript, saved.transcript]
    if (path === undefined || before === undefined) return saved
    const waiting = { schedule: Schedule.spaced(CHECK_MS), times: waitMs / CHECK_MS }
    const row = yield* Effect.repeat(nextRow(path, before.bytes), { ...waiting, while: (it) => it === "missing" })
    if (row !== "written") return saved
    const after = (yield* FactSource.use(({ gather }) => gather(order.subject))).transcript
    return (after?.takenBack ?? 0) > before.takenBack ? yield* Capture.write({ ...order, replaces: saved.id }) : saved
  },
  (checking, _, saved) => checking.pipe(Log.orElse("A brief was not checked for a rewind.", saved)),
)
