/** Gives the bridge a file to write when the owner exits, so that the session is not lost even if its end goes unreported. */
import * as Effect from "effect/Effect"
import * as Stored from "../../domain/base/Stored.ts"
import * as Lost from "../../domain/sessions/Lost.ts"
import { Bridge } from "../../services/Bridge.ts"
import type { InSession } from "../../services/Core.ts"
import { State } from "../../services/State.ts"
import type { Listener } from "./Features.ts"
import * as OwnBeacon from "./OwnBeacon.ts"

export const make: Effect.Effect<Listener<InSession | Bridge>> = Effect.sync(() => {
  let notedSession: string | undefined
  return Effect.fnUntraced(function* ({ _tag }) {
    if (_tag !== "Started" && _tag !== "Tick") return
    const beacon = yield* OwnBeacon.read
    if (!beacon?.attended || beacon.id === notedSession) return
    notedSession = beacon.id
    const path = (yield* State).absolute(Lost.intendedEnd().path(beacon.id))
    yield* Bridge.use(({ notify }) => notify("exitNote", { path, text: Stored.encode({ pid: beacon.pid }) }))
  })
})
