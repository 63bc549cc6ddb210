/** The status line and the band in the mod. Drawing waits for no process: a background round looks around for it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import type { Meter, Warning } from "../../../plugin/contract/Hud.ts"
import * as Band from "../../domain/hud/Band.ts"
import type { Figures } from "../../domain/hud/Facts.ts"
import * as Rows from "../../domain/hud/Rows.ts"
import * as StatusLine from "../../domain/hud/StatusLine.ts"
import * as Usage from "../../domain/hud/Usage.ts"
import * as Ansi from "../../domain/screen/Ansi.ts"
import * as Settings from "../../domain/settings/Hud.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import { Surface } from "../../services/Surface.ts"
import * as OwnBeacon from "../beacon/Own.ts"
import * as Gather from "./Gather.ts"
import * as Monitor from "./Monitor.ts"

const GIT_TIMEOUT_MS = 1000

export interface Display {
  /** Has the host draw again if anything has changed. */
  readonly refresh: (meter: Meter) => Effect.Effect<void, never, InSession>
  readonly statusLine: (columns: number, theirs: string | null) => Effect.Effect<string | null, never, InSession>
  readonly band: (columns: number) => Effect.Effect<ReadonlyArray<Warning>, never, InSession>
}

export const make = (): Display => {
  const oneRound = Semaphore.makeUnsafe(1)
  let latest: (Gather.Surroundings & Figures) | undefined
  let drawn = ""

  const scene = Effect.gen(function* () {
    const around = latest
    return around && { ...around, facts: yield* Gather.facts(around, yield* Monitor.gauge, yield* OwnBeacon.read) }
  })

  const statusLine: Display["statusLine"] = Effect.fnUntraced(function* (columns, theirs) {
    const now = (yield* Config.get(Settings.statusLine)) ? yield* scene : undefined
    const rows = now && StatusLine.render(now.facts, now.look, columns).map((line) => Ansi.paint(line, now.depth))
    return Rows.merge(rows ?? [], theirs)
  })

  const band: Display["band"] = (columns) =>
    Effect.map(scene, (now) => {
      const warnings = now === undefined ? [] : Band.render(now.facts, now.look, columns)
      return now?.depth === "none" ? warnings.map(({ text }) => ({ text })) : warnings
    })

  const redrawIfChanged = Effect.gen(function* () {
    const now = yield* scene
    const picture = JSON.stringify(
      now && [
        StatusLine.render(now.facts, now.look, Infinity),
        Band.render(now.facts, now.look, Infinity),
        yield* Config.get(Settings.statusLine),
      ],
    )
    if (picture !== drawn) yield* Surface.use((surface) => surface.redraw)
    drawn = picture
  })

  const lookAround = Effect.fnUntraced(function* (meter: Meter) {
    if (!(yield* Surface.use((surface) => surface.isAttended))) return
    const around = yield* Gather.surroundings({ gitTimeoutMs: GIT_TIMEOUT_MS })
    const usage = yield* Effect.tryPromise(() => meter.usage(false))
    latest = { ...around, ...Usage.figures(usage, yield* Clock.currentTimeMillis) }
    yield* redrawIfChanged
  })

  return {
    refresh: (meter) => lookAround(meter).pipe(oneRound.withPermitsIfAvailable(1), Effect.ignoreCause),
    statusLine,
    band,
  }
}
