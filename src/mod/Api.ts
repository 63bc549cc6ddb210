/** The API for other mods. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { PublicApi } from "../../plugin/contract/Api.ts"
import * as Say from "../domain/messages/Profile.ts"
import * as Link from "../domain/orchestrator/Link.ts"
import * as Snapshot from "../domain/orchestrator/Snapshot.ts"
import * as General from "../domain/settings/General.ts"
import * as Survey from "../programs/beacon/Survey.ts"
import * as SoBeacons from "../programs/orchestrator/Beacons.ts"
import * as Config from "../services/Config.ts"
import * as Session from "../services/Session.ts"
import type { Runtime } from "./Runtime.ts"

export const make = ({ run }: Runtime): PublicApi => {
  const profile = Config.get(General.profile)
  const beacons = Session.Session.use((session) => session.flush).pipe(
    Effect.andThen(Survey.take),
    Effect.map((survey) => survey.beacons),
  )
  const link = Session.read(Link.document)
  return {
    snapshot: () => run(Effect.zipWith(link, Clock.currentTimeMillis, Snapshot.aged)),
    beacons: () => run(beacons),
    profile: () => run(profile),
    soBeacons: () => run(Effect.flatMap(beacons, SoBeacons.all)),
    soProfile: async () => Say.name.de[await run(profile)],
  }
}
