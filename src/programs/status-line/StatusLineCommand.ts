/** `watchdeck statusline`: from the host's payload to the text that it shows. */
import * as Effect from "effect/Effect"
import * as Line from "../../domain/base/Line.ts"
import * as System from "../../domain/base/System.ts"
import type * as Beacon from "../../domain/sessions/Beacon.ts"
import * as Band from "../../domain/status-line/Band.ts"
import * as ContextGauge from "../../domain/status-line/ContextGauge.ts"
import * as PromptRows from "../../domain/status-line/PromptRows.ts"
import type { StatusFacts } from "../../domain/status-line/StatusFacts.ts"
import * as StatusLine from "../../domain/status-line/StatusLine.ts"
import * as StatusPayload from "../../domain/status-line/StatusPayload.ts"
import * as StatusSettings from "../../domain/status-line/StatusSettings.ts"
import { Environment } from "../../services/Environment.ts"
import * as Settings from "../../services/Settings.ts"
import * as TranscriptTail from "../claude/TranscriptTail.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as ContextMonitor from "./ContextMonitor.ts"
import * as CostMeter from "./CostMeter.ts"
import * as GatherStatus from "./GatherStatus.ts"

const GIT_TIMEOUT_MS = 400

/** Saves the reading only under the classic hooks, which later remove the files. The mod measures for itself. */
const measure = Effect.fnUntraced(function* (payload: StatusPayload.StatusPayload, beacon: Beacon.Beacon | undefined) {
  const { variables } = yield* Environment
  if (beacon?.driver === "mod") return yield* ContextMonitor.gauge
  const ending = payload.tokens > 0 ? undefined : yield* TranscriptTail.read(payload.transcript)
  const change = (gauge: ContextGauge.ContextGauge) =>
    ContextGauge.withEnding(StatusPayload.applyTo(gauge, payload, variables), ending)
  if (beacon === undefined) return change(yield* ContextMonitor.gauge)
  if (payload.costUsd !== beacon.costUsd) yield* CostMeter.note(beacon, payload.costUsd)
  return yield* ContextMonitor.record(
    change,
    { model: payload.model ?? beacon.model, costUsd: payload.costUsd ?? beacon.costUsd },
    beacon,
  )
})

/** Returns "" while the mod draws the line itself. */
export const run = Effect.fnUntraced(function* (payload: StatusPayload.StatusPayload, theme: string | undefined) {
  const { variables } = yield* Environment
  const beacon = yield* OwnBeacon.read
  const hasMod = beacon?.driver === "mod" || System.hasMod(variables)
  if (hasMod && (yield* Settings.get(StatusSettings.statusLine))) return ""

  const gauge = yield* measure(payload, beacon)
  const around = yield* GatherStatus.surroundings(GIT_TIMEOUT_MS, theme)
  const known = yield* GatherStatus.facts(around, gauge, beacon)
  const facts: StatusFacts = {
    ...known,
    ...payload.figures,
    model: payload.model ?? known.model,
    costUsd: payload.costUsd ?? known.costUsd,
  }

  const { look } = around
  const columns = PromptRows.room(variables)
  const warnings = hasMod ? [] : Band.asRow(facts, look, columns)
  const rows = [...StatusLine.render(facts, look, columns), ...warnings].map((line) => Line.paint(line, around.depth))
  const isEarly = beacon === undefined && Boolean(variables.CLAUDE_PID)
  return rows.map((row) => `${isEarly ? PromptRows.sign(row) : row}\n`).join("")
})
