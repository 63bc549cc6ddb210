/** Judges a call with what the session remembers of the repositories that it has made under the temporary folder. */
import * as Effect from "effect/Effect"
import type { Request } from "../../domain/gate/Evaluation.ts"
import * as Scratch from "../../domain/gate/loss/Scratch.ts"
import * as Session from "../../services/Session.ts"
import * as Gate from "./Gate.ts"

const MAX_REMEMBERED = 50

export const judge = Effect.fnUntraced(function* (request: Request) {
  const remembered = Effect.map(Session.read(Scratch.document), (stored) => stored?.roots ?? [])
  const assessment = yield* Gate.judge(request, remembered)
  if (assessment.made.length > 0)
    yield* Session.update(Scratch.document, (stored) => ({
      roots: [...new Set([...(stored?.roots ?? []), ...assessment.made])].slice(-MAX_REMEMBERED),
    }))
  return assessment
})
