/** The status line and the band in the engine. Drawing waits for no process, because `refresh` has gathered the facts. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Ref from "effect/Ref"
import type { Row } from "../../bridge/protocol.d.ts"
import * as Line from "../../domain/base/Line.ts"
import * as Band from "../../domain/status-line/Band.ts"
import * as ContextWindow from "../../domain/status-line/ContextWindow.ts"
import * as PromptRows from "../../domain/status-line/PromptRows.ts"
import type { Figures } from "../../domain/status-line/StatusFacts.ts"
import * as StatusLine from "../../domain/status-line/StatusLine.ts"
import * as StatusSettings from "../../domain/status-line/StatusSettings.ts"
import * as Bridge from "../../services/Bridge.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import type { Processes } from "../../services/Processes.ts"
import type { Session } from "../../services/Session.ts"
import { SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import * as OwnBeacon from "../sessions/OwnBeacon.ts"
import * as ContextMonitor from "./ContextMonitor.ts"
import * as GatherStatus from "./GatherStatus.ts"

const GIT_TIMEOUT_MS = 1000

export class Display extends Context.Service<
  Display,
  {
    /** Has the host draw again if anything has changed. */
    readonly refresh: Effect.Effect<
      void,
      Bridge.BridgeError,
      | Environment
      | Files
      | Git
      | Processes
      | Session
      | SessionUi
      | Settings.Settings
      | State
      | Bridge.Bridge
      | Settings.KnownSettings
    >
    readonly statusLine: (
      columns: number,
      theirs: string | null,
    ) => Effect.Effect<
      string | null,
      never,
      Environment | Files | Git | Processes | Session | SessionUi | Settings.Settings | State
    >
    readonly warnings: (
      columns: number,
    ) => Effect.Effect<
      ReadonlyArray<Row>,
      never,
      Environment | Files | Git | Processes | Session | SessionUi | Settings.Settings | State
    >
  }
>()("watchdeck/Display") {}

/** The host spells `brightRed` as `redBright`. */
const hostColour = (colour: string): string =>
  colour.replace(/^bright(\w+)/, (_, name: string) => `${name.toLowerCase()}Bright`)

export const layer: Layer.Layer<Display> = Layer.effect(
  Display,
  Effect.gen(function* () {
    const latest = yield* Ref.make<(GatherStatus.Surroundings & Figures) | undefined>(undefined)
    const drawn = yield* Ref.make("")
    // The host can drop a request to redraw while it is starting, so that is repeated until the line has been drawn.
    const isLineMissing = yield* Ref.make(false)

    const current = Effect.gen(function* () {
      const around = yield* Ref.get(latest)
      if (around === undefined) return undefined
      return { ...around, facts: yield* GatherStatus.facts(around, yield* ContextMonitor.gauge, yield* OwnBeacon.read) }
    })

    const statusLine = Effect.fnUntraced(function* (columns: number, theirs: string | null) {
      yield* Ref.set(isLineMissing, (yield* Ref.get(latest)) === undefined)
      const now = (yield* Settings.get(StatusSettings.statusLine)) ? yield* current : undefined
      const rows = now && StatusLine.render(now.facts, now.look, columns).map((line) => Line.paint(line, now.depth))
      return PromptRows.merge(rows ?? [], theirs)
    })

    const warnings = (columns: number) =>
      Effect.map(current, (now) =>
        (now === undefined ? [] : Band.render(now.facts, now.look, columns)).map(({ text, color }) =>
          color === undefined || now?.depth === "none"
            ? { text: Line.drawn(text) }
            : { text: Line.drawn(text), color: hostColour(color) },
        ),
      )

    const redrawIfChanged = Effect.gen(function* () {
      const now = yield* current
      const picture = JSON.stringify(
        now && [
          StatusLine.render(now.facts, now.look, Infinity),
          Band.render(now.facts, now.look, Infinity),
          yield* Settings.get(StatusSettings.statusLine),
        ],
      )
      const hasChanged = picture !== (yield* Ref.getAndSet(drawn, picture))
      if (hasChanged || (yield* Ref.get(isLineMissing))) yield* SessionUi.use((ui) => ui.redraw)
    })

    const refresh = Effect.gen(function* () {
      if (!(yield* SessionUi.use((ui) => ui.isAttended))) return
      const around = yield* GatherStatus.surroundings(GIT_TIMEOUT_MS)
      const usage = yield* Bridge.call("usage", { withBreakdown: false })
      yield* Ref.set(latest, { ...around, ...ContextWindow.figures(usage, yield* Clock.currentTimeMillis) })
      yield* redrawIfChanged
    })

    return { refresh, statusLine, warnings }
  }),
)
