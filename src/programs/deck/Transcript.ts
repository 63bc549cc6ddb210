/** A classic hook's one way to learn that its call was refused while other dialogs stay open. */
import * as Effect from "effect/Effect"
import * as Results from "../../domain/deck/Results.ts"
import { Files, readTail } from "../../services/Files.ts"
import * as Session from "../../services/Session.ts"
import type { Witness } from "./Permission.ts"
import * as Log from "../../services/Log.ts"

const TAIL_BYTES = 1024 * 1024

/** It reads only after a change, which is rare while a dialog is open. */
export const witness = (): Witness => {
  let lastSize: number | undefined
  return Effect.fnUntraced(
    function* (request) {
      const { transcript = "" } = yield* Session.identity
      const stat = yield* Files.use((files) => files.stat(transcript))
      if (stat === undefined || stat.size === lastSize || stat.mtimeMs < request.askedAt) return false
      lastSize = stat.size
      return Results.isIn(yield* readTail(transcript, TAIL_BYTES), request)
    },
    Log.orElse("The transcript could not be read.", false),
  )
}
