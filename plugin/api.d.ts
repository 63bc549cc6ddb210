/** What watchdeck offers to other mods. Later releases only add to it. */

export type WatchdeckBeacon = {
  readonly id: string
  readonly status: "working" | "idle" | "waiting-permission" | "waiting-answer" | "error" | "unknown"
  readonly pid: number | null
  readonly cwd: string
  readonly workingCopy: string | null
  readonly branch: string | null
  readonly model: string | null
  readonly tool: string | null
  readonly context: { readonly tokens: number; readonly window: number; readonly percent: number } | null
  /** When the status began. Times are milliseconds since the epoch. */
  readonly since: number
  readonly updatedAt: number
}

/** Session Orchestrator's JSON, version 1, plus `age_ms`. Null before its first measurement, and without it. */
export type WatchdeckSnapshot = Readonly<Record<string, unknown>> | null

export type WatchdeckApi = {
  /** Of this API: 1. */
  version: () => Promise<number>
  snapshot: () => Promise<WatchdeckSnapshot>
  /** Every running session on this machine, this one included. */
  beacons: () => Promise<ReadonlyArray<WatchdeckBeacon>>
  profile: () => Promise<"relaxed" | "balanced" | "strict">
}

export type SoBeacon = {
  readonly schema_version: 1
  readonly session_id: string
  readonly name: string | null
  readonly repo_name: string | null
  readonly branch: string | null
  readonly modell: string | null
  readonly pid: number | null
  readonly welle: number | null
  readonly zustand: "arbeitet" | "wartet" | "bereit" | "unbekannt" | "blockiert"
  readonly warte_grund: "dialog" | "freigabe" | "frage" | null
  readonly heuristisch: boolean
  readonly seit: string
  readonly aktualisiert_at: string
  readonly letzter_request_at: string | null
  readonly kontext_prozent: number | null
}

/** The same in the shapes of so-hud 0.2. */
export type SoApi = {
  version: () => Promise<number>
  snapshot: () => Promise<WatchdeckSnapshot>
  beacons: () => Promise<ReadonlyArray<SoBeacon>>
  /** `locker`, `ausgewogen` or `streng`. */
  profile: () => Promise<string>
}

declare module "claude-code" {
  interface EngineInterface {
    watchdeck: WatchdeckApi
    so: SoApi
  }
}
