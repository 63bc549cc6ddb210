/** Test layers for the list of sessions and the approver. They touch no file and no process. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as Schema from "effect/Schema"
import * as Stream from "effect/Stream"
import * as SessionList from "../../src/domain/sessions/SessionList.ts"
import { Approver } from "../../src/programs/approvals/Approver.ts"
import { Sessions } from "../../src/programs/sessions/Sessions.ts"

/** The list holds the rows that were last given to `set`, which must fit the schema. */
export const sessions = Effect.gen(function* () {
  const decode = Schema.decodeUnknownSync(Schema.Array(SessionList.rowSchema()))
  const changes = yield* Queue.unbounded()
  let list = { rows: [], skipped: 0 }
  const current = Effect.sync(() => list)
  const announce = (isRescan: boolean) => Effect.suspend(() => Queue.offer(changes, { list, isRescan }))
  return {
    set: (rows: unknown[]) => Effect.suspend(() => ((list = { rows: decode(rows), skipped: 0 }), announce(false))),
    layer: Layer.succeed(Sessions, {
      preview: current,
      current,
      rescan: current,
      changes: Stream.fromQueue(changes),
      reload: announce(true),
    }),
  }
})

/** Gives every request the same ruling, delivers every answer, and records both. */
export function approver(ruling = { _tag: "Unmatched" }) {
  const [ruled, answered] = [[], []]
  let isOn = false
  const layer = Layer.succeed(Approver, {
    answer: (request, answer) =>
      Effect.sync(() => (answered.push({ request, answer }), { _tag: "Delivered", channel: "hook", isQueued: false })),
    autoAnswer: (list) =>
      Effect.sync(() => {
        const fresh = SessionList.queue(list).filter(({ id }) => !ruled.includes(id))
        ruled.push(...fresh.map(({ id }) => id))
        return fresh.map((request) => ({ request, ruling }))
      }),
    yolo: { isOn: Effect.sync(() => isOn), set: (next) => Effect.sync(() => void (isOn = next)) },
  })
  return { layer, ruled, answered }
}
