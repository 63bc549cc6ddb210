/** Looks at the other sessions. Their names cost a file each, so only those that wait get one. */
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Beacon } from "../../domain/beacon/Beacon.ts"
import type * as Facts from "../../domain/hud/Facts.ts"
import * as Peers from "../../domain/hud/Peers.ts"
import * as OrchestratorPeers from "../../domain/orchestrator/Peers.ts"
import * as Json from "../../domain/store/Json.ts"
import type { Base } from "../../services/Core.ts"
import { Processes } from "../../services/Processes.ts"
import * as Session from "../../services/Session.ts"
import type { State } from "../../services/State.ts"
import * as OwnBeacon from "../beacon/Own.ts"
import * as Survey from "../beacon/Survey.ts"
import * as Host from "../deck/Host.ts"

/** Left undecoded: its schema would be built at every refresh. */
const hostFile = Effect.fnUntraced(function* ({ pid, pidSpace }: Beacon) {
  if (pidSpace !== (yield* Processes.use(({ machine }) => machine)).pidSpace) return undefined
  return Result.getOrUndefined(Json.parse((yield* Host.text(pid)) ?? ""))
})

export const survey = Effect.fnUntraced(function* (
  id: string,
): Effect.fn.Return<Facts.Peers, never, Base | State | Session.Session> {
  const others = (yield* Survey.others(id)).beacons
  const waiting = Peers.waiting(others)
  const own = waiting.length === 0 ? undefined : yield* OwnBeacon.read
  const all = own === undefined ? others : [own, ...others]
  const names: Array<string> = []
  for (const beacon of waiting) names.push(Peers.name(beacon, yield* hostFile(beacon), all))
  return {
    count: Peers.count(id, others, (yield* Session.read(OrchestratorPeers.document))?.ids ?? []),
    waiting: names,
  }
})
