/** `watchdeck statusline`: from the host's payload to the text that it shows. */
import * as Effect from "effect/Effect"
import type * as Beacon from "../../domain/beacon/Beacon.ts"
import * as Variables from "../../domain/host/Variables.ts"
import * as Band from "../../domain/hud/Band.ts"
import type { Facts } from "../../domain/hud/Facts.ts"
import * as Gauge from "../../domain/hud/Gauge.ts"
import * as Payload from "../../domain/hud/Payload.ts"
import * as Rows from "../../domain/hud/Rows.ts"
import * as StatusLine from "../../domain/hud/StatusLine.ts"
import * as Ansi from "../../domain/screen/Ansi.ts"
import * as Settings from "../../domain/settings/Hud.ts"
import * as Config from "../../services/Config.ts"
import { Environment } from "../../services/Environment.ts"
import * as OwnBeacon from "../beacon/Own.ts"
import * as Gather from "./Gather.ts"
import * as Monitor from "./Monitor.ts"
import * as Tail from "./Tail.ts"

const GIT_TIMEOUT_MS = 400

/** Only a session of the classic hooks is written to: they alone clear up after it, and the mod keeps its own number. */
const measure = Effect.fnUntraced(function* (payload: Payload.Payload, beacon: Beacon.Beacon | undefined) {
  const { variables } = yield* Environment
  if (beacon?.driver === "mod") return yield* Monitor.gauge
  const ending = payload.tokens > 0 ? undefined : yield* Tail.read(payload.transcript)
  const change = (gauge: Gauge.Gauge) => Gauge.withEnding(Payload.applyTo(gauge, payload, variables), ending)
  if (beacon === undefined) return change(yield* Monitor.gauge)
  return yield* Monitor.record(
    change,
    { model: payload.model ?? beacon.model, costUsd: payload.costUsd ?? beacon.costUsd },
    beacon,
  )
})

/** Nothing while the mod draws the line itself. */
export const run = Effect.fnUntraced(function* (payload: Payload.Payload, theme: string | undefined) {
  const { variables } = yield* Environment
  const beacon = yield* OwnBeacon.read
  const hasMod = beacon?.driver === "mod" || Variables.hasMod(variables)
  if (hasMod && (yield* Config.get(Settings.statusLine))) return ""

  const gauge = yield* measure(payload, beacon)
  const around = yield* Gather.surroundings({ theme, gitTimeoutMs: GIT_TIMEOUT_MS })
  const known = yield* Gather.facts(around, gauge, beacon)
  const facts: Facts = {
    ...known,
    ...payload.figures,
    model: payload.model ?? known.model,
    costUsd: payload.costUsd ?? known.costUsd,
  }

  const { look } = around
  const columns = Rows.room(variables)
  const warnings = hasMod ? [] : Band.asRow(facts, look, columns)
  const rows = [...StatusLine.render(facts, look, columns), ...warnings].map((line) => Ansi.paint(line, around.depth))
  const isEarly = beacon === undefined && Boolean(variables.CLAUDE_PID)
  return rows.map((row) => `${isEarly ? Rows.sign(row) : row}\n`).join("")
})
