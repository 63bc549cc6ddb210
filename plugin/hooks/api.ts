/** `$.watchdeck` and `$.so`, for other mods. */
import type { On } from "claude-code"
import { app } from "./app.ts"

// The core needs `$`, which does not exist yet where nouns are added. So the methods there only declare the calls,
// and the hooks below answer them.
const unanswered = (): Promise<never> => Promise.reject(new Error("watchdeck did not answer"))

export function api(on: On): void {
  on("engine.create", async (_$, e, next) => {
    const built = await next(e)
    return {
      // First, so that so-hud's own noun stands if it is loaded too: replacing it would unload this mod.
      so: {
        version: async () => 1,
        snapshot: () => unanswered(),
        beacons: () => unanswered(),
        profile: () => unanswered(),
      },
      ...(built as object),
      watchdeck: {
        version: async () => 1,
        snapshot: () => unanswered(),
        beacons: () => unanswered(),
        profile: () => unanswered(),
      },
    }
  })

  on("watchdeck.snapshot", async ($) => ({ value: await app($).api.snapshot() }))
  on("watchdeck.beacons", async ($) => ({ value: await app($).api.beacons() }))
  on("watchdeck.profile", async ($) => ({ value: await app($).api.profile() }))
  on("so.snapshot", async ($) => ({ value: await app($).api.snapshot() }))
  on("so.beacons", async ($) => ({ value: await app($).api.soBeacons() }))
  on("so.profile", async ($) => ({ value: await app($).api.soProfile() }))
}
