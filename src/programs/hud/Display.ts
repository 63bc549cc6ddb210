/** The status line and the band in the mod. Drawing waits for no process: a background round looks around for it. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Meter } from "../../../plugin/contract/Hud.ts"
import * as Band from "../../domain/hud/Band.ts"
import type { Facts, Figures } from "../../domain/hud/Facts.ts"
import * as StatusLine from "../../domain/hud/StatusLine.ts"
import * as Usage from "../../domain/hud/Usage.ts"
import * as Colour from "../../domain/screen/Colour.ts"
import * as Line from "../../domain/screen/Line.ts"
import * as Settings from "../../domain/settings/Hud.ts"
import * as Config from "../../services/Config.ts"
import type { InSession } from "../../services/Core.ts"
import { Environment } from "../../services/Environment.ts"
import { Surface } from "../../services/Surface.ts"
import * as Gather from "./Gather.ts"
import * as Monitor from "./Monitor.ts"

const GIT_TIMEOUT_MS = 1500

type Lines = Effect.Effect<ReadonlyArray<Line.Line>, never, InSession>

export interface Display {
  /** Has the host draw again if anything has changed. */
  readonly refresh: (meter: Meter) => Effect.Effect<void, never, InSession>
  readonly statusLine: (columns: number) => Lines
  readonly band: Lines
}

export const make = (): Display => {
  let latest: { readonly around: Gather.Surroundings; readonly figures: Figures } | undefined
  let isRefreshing = false
  let drawn = ""

  const draw = Effect.fnUntraced(function* (
    render: (facts: Facts, look: Gather.Surroundings["look"]) => ReadonlyArray<Line.Line>,
  ) {
    if (latest === undefined) return []
    const { around, figures } = latest
    const facts = { ...(yield* Gather.facts(around, yield* Monitor.gauge)), ...figures }
    const depth = Colour.depth((yield* Environment).variables, true)
    const lines = render(facts, { ...around.look, theme: StatusLine.within(depth, around.look.theme) })
    // The host reduces colours to what the terminal has.
    return depth === "none" ? lines.map((line) => [Line.span(Line.text(line))]) : lines
  })

  const statusLine = (columns: number): Lines =>
    Effect.flatMap(Config.get(Settings.statusLine), (isOn) =>
      draw((facts, look) => (isOn ? StatusLine.render(facts, look, columns) : [])),
    )
  const band = draw(Band.render)

  const lookAround = Effect.fnUntraced(function* (meter: Meter) {
    const surface = yield* Surface
    if (!(yield* surface.isAttended)) return
    const around = yield* Gather.surroundings({ gitTimeoutMs: GIT_TIMEOUT_MS })
    const usage = yield* Effect.tryPromise(() => meter.usage(false))
    latest = { around, figures: Usage.figures(usage, yield* Clock.currentTimeMillis) }
    const picture = JSON.stringify([yield* statusLine(Infinity), yield* band])
    if (picture !== drawn) yield* surface.redraw
    drawn = picture
  })

  const refresh: Display["refresh"] = (meter) =>
    Effect.suspend(() => {
      if (isRefreshing) return Effect.void
      isRefreshing = true
      return Effect.ensuring(
        Effect.ignoreCause(lookAround(meter)),
        Effect.sync(() => void (isRefreshing = false)),
      )
    })

  return { refresh, statusLine, band }
}
