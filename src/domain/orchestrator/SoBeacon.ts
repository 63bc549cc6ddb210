/** Beacons in the shape that mods written for so-hud expect. */
import * as Schema from "effect/Schema"
import type { SoBeacon } from "../../../plugin/api.d.ts"
import * as Json from "../base/Json.ts"
import type { Liveness } from "../base/Liveness.ts"
import * as Path from "../base/Path.ts"
import * as Time from "../base/Time.ts"
import { SessionId } from "../claude/Identity.ts"
import type { Beacon, Status } from "../sessions/Beacon.ts"
import * as CollectorOutput from "./CollectorOutput.ts"
import type { OrchestratorLink } from "./OrchestratorLink.ts"

const FRESH_MS = 120 * Time.SECOND

const STATES: Readonly<Record<Status, Pick<SoBeacon, "zustand" | "warte_grund">>> = {
  working: { zustand: "arbeitet", warte_grund: null },
  idle: { zustand: "bereit", warte_grund: null },
  "waiting-permission": { zustand: "wartet", warte_grund: "freigabe" },
  "waiting-answer": { zustand: "wartet", warte_grund: "dialog" },
  error: { zustand: "blockiert", warte_grund: null },
  unknown: { zustand: "unbekannt", warte_grund: null },
}

export const fromOurs = (beacon: Beacon, link: OrchestratorLink | undefined): SoBeacon => ({
  schema_version: 1,
  session_id: beacon.id,
  name: null,
  repo_name: Path.name(beacon.workingCopy ?? beacon.cwd),
  branch: beacon.branch,
  modell: beacon.model,
  pid: beacon.pid,
  welle: CollectorOutput.decode(link?.snapshot)?.wave.number || null,
  ...STATES[beacon.status],
  heuristisch: false,
  seit: Time.toIso(beacon.since),
  aktualisiert_at: Time.toIso(beacon.updatedAt),
  letzter_request_at: link?.promptedAt === undefined ? null : Time.toIso(link.promptedAt),
  kontext_prozent: beacon.context && Math.min(100, beacon.context.percent),
})

const schema = () => {
  const text = Schema.NullOr(Schema.String)
  const positive = Schema.NullOr(Schema.Int.check(Schema.isGreaterThanOrEqualTo(1)))
  const time = Schema.String.check(Schema.makeFilter((iso) => Time.fromIso(iso) !== undefined))
  return Schema.Struct({
    schema_version: Schema.Literal(1),
    session_id: SessionId,
    name: text,
    repo_name: text,
    branch: text,
    modell: text,
    pid: positive,
    welle: positive,
    zustand: Schema.Literals(["arbeitet", "wartet", "bereit", "unbekannt", "blockiert"]),
    warte_grund: Schema.NullOr(Schema.Literals(["dialog", "freigabe", "frage"])),
    heuristisch: Schema.Boolean,
    seit: time,
    aktualisiert_at: time,
    letzter_request_at: Schema.NullOr(time),
    kontext_prozent: Schema.NullOr(Schema.Finite.check(Schema.isBetween({ minimum: 0, maximum: 100 }))),
  })
}

/** Decodes a beacon that so-hud wrote, if it is valid by so-hud's rules. */
export const validate = (fileName: string, text: string): SoBeacon | undefined => {
  const beacon = Json.decode(schema(), text)
  if (beacon === undefined || fileName !== `${beacon.session_id}.json`) return undefined
  const isConsistent =
    (beacon.zustand === "wartet") === (beacon.warte_grund !== null) &&
    beacon.heuristisch === (beacon.warte_grund === "frage")
  return isConsistent ? beacon : undefined
}

export const age = (beacon: SoBeacon, now: number, process: Liveness | undefined): SoBeacon =>
  now - (Time.fromIso(beacon.aktualisiert_at) ?? 0) <= FRESH_MS || process?._tag === "Alive"
    ? beacon
    : { ...beacon, ...STATES.unknown, heuristisch: false }
