/** The hook that waits for an answer from outside while the host's permission dialog is open. */
import * as Effect from "effect/Effect"
import * as System from "../domain/base/System.ts"
import type { Call } from "../domain/claude/Protocol.ts"
import * as Permission from "../programs/approvals/Permission.ts"
import * as OwnAlerts from "../programs/notify/OwnAlerts.ts"
import * as OwnBeacon from "../programs/sessions/OwnBeacon.ts"
import { Environment } from "../services/Environment.ts"
import * as RequestListener from "../services/RequestListener.ts"

const terminated = Effect.callback<"terminated">((resume) => {
  process.once("SIGTERM", () => resume(Effect.succeed("terminated")))
})

/** No hook reports a no in the host's dialog, but the host then terminates the hook that waits there. */
export const run = Effect.fnUntraced(
  function* (call: Call & { readonly suggestions: unknown }) {
    const decision = yield* Effect.raceFirst(terminated, Permission.decide(call, Permission.endsInTranscript()))
    const isDeclined = decision === "terminated" || decision?.behavior === "deny"
    // Under managed settings this runs while the mod is loaded, and the mod keeps the beacon.
    if (isDeclined && !System.hasMod((yield* Environment).variables)) yield* OwnBeacon.refuse(call, "declined")
    return decision === undefined || decision === "terminated" ? {} : { decision }
  },
  Effect.provide(RequestListener.layer(OwnAlerts.ofRequest)),
)
