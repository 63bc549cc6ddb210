/** Sessions of one project on one in-memory machine. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ProjectSlug from "../../src/domain/claude/ProjectSlug.ts"
import * as Capture from "../../src/programs/handoff/Capture.ts"
import { FactSource } from "../../src/programs/handoff/FactSource.ts"
import * as HandoffEvents from "../../src/programs/handoff/HandoffEvents.ts"
import * as HandoffSession from "../../src/programs/handoff/HandoffSession.ts"
import * as OwnBeacon from "../../src/programs/sessions/OwnBeacon.ts"
import { ModelCalls } from "../../src/services/ModelCalls.ts"
import * as World from "../../src/services/test/World.ts"
import * as Samples from "./Samples.ts"

export const FOLDER = `${World.HOME}/.claude/handoffs/${ProjectSlug.of(World.PROJECT)}`
export const WORK = `${World.HOME}/.local/state/watchdeck/handoff`

export const layerFacts = Layer.succeed(FactSource, {
  gather: () => Effect.succeed({ head: null, facts: "## Facts\nBranch `main`", excerpt: "[user] Go" }),
})

export function make(settings: object = {}, disk = new Map()) {
  const processes = new Map<number, string>()
  const files = { [`${World.HOME}/.config/watchdeck/config.json`]: JSON.stringify(settings) }
  const model = { write: Effect.succeed(Samples.REPLY), verify: Effect.succeed(Samples.VERDICT), calls: 0 }
  const layerModel = Layer.succeed(ModelCalls, {
    fork: () => Effect.undefined,
    ask: (_, prompt) => Effect.suspend(() => (model.calls++, prompt.startsWith("Judge") ? model.verify : model.write)),
  })
  let serial = 0

  const open = Effect.fnUntraced(function* (pane: string, { source = "startup", variables = {}, ...scene } = {}) {
    const pid = 100 + ++serial
    processes.set(pid, "1")
    const world = World.make({
      disk,
      files,
      processes,
      variables: { CLAUDE_PID: `${pid}`, TMUX_PANE: pane, ...variables },
      identity: { id: `s${pid}`, transcript: `/t/${pid}.jsonl` },
      ...scene,
    })
    const run = Effect.provide(Layer.mergeAll(world.layer, layerModel, layerFacts))
    const hear = (event) => run(Effect.andThen(OwnBeacon.observe(event), HandoffEvents.observe(event)))
    yield* hear({ _tag: "Started", source })
    const save = (focus: string, kind = "manual") =>
      run(Effect.flatMap(HandoffSession.subject, (subject) => Capture.write({ subject, kind, focus })))
    return { ...world, pid, run, hear, save, end: () => processes.delete(pid) }
  })

  /** What a new session's model is told. */
  const restored = (pane: string, scene = {}) => Effect.map(open(pane, scene), ({ told }) => told.join())

  return { disk, model, open, restored, text: (path: string) => disk.get(path)?.text }
}
