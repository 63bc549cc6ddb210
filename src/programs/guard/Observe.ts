import * as Effect from "effect/Effect"
import * as Say from "../../domain/messages/Guard.ts"
import * as Config from "../../services/Config.ts"
import { Surface } from "../../services/Surface.ts"
import type { Listener } from "../session/Listener.ts"
import * as Collisions from "./Collisions.ts"
import * as Held from "./Held.ts"
import * as ProfileMirror from "./ProfileMirror.ts"

export const observe: Listener = Effect.fnUntraced(function* (event) {
  yield* Held.settle(event)
  if (event._tag === "ToolEnded" && !event.isFailure) yield* Collisions.record(event.call)
  if (event._tag === "Tick" || event._tag === "Prompted") yield* ProfileMirror.follow
  // A resumed conversation has the hint already.
  if (event._tag === "Started" && event.source !== "resume" && event.source !== "fork")
    yield* Effect.flatMap(Config.say(Say.pushHint), (yield* Surface).tell)
})
