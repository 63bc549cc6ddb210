/** `$.watchdeck` and `$.so`, for other mods. */
import type { On } from "claude-code"
import { request } from "./engine.ts"

export function api(on: On): void {
  on("watchdeck.snapshot", async () => ({ value: await request("snapshot", null) }))
  on("watchdeck.beacons", async () => ({ value: await request("beacons", null) }))
  on("watchdeck.profile", async () => ({ value: await request("profile", null) }))
  on("so.snapshot", async () => ({ value: await request("snapshot", null) }))
  on("so.beacons", async () => ({ value: await request("soBeacons", null) }))
  on("so.profile", async () => ({ value: await request("soProfile", null) }))
}
