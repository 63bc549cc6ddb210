/** How each project's last handoff and memory sync went. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Report from "../../domain/doctor/Report.ts"
import * as Say from "../../domain/messages/Doctor.ts"
import * as Time from "../../domain/text/Time.ts"
import { Files } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as Modes from "../handoff/Modes.ts"
import * as Shelf from "../handoff/Shelf.ts"
import * as Status from "../memory/Status.ts"
import type * as Check from "./Check.ts"

const handoffsOf = Effect.fnUntraced(function* (project: string) {
  const now = yield* Clock.currentTimeMillis
  const shelf = yield* Shelf.at(project)
  const [last] = (yield* Shelf.list(shelf)).briefs
  const { lastFailure } = yield* Modes.read(shelf)
  return [
    ...(last ? [Report.green(Say.lastBrief(project, Time.span(now - last.at)))] : []),
    ...(lastFailure
      ? [Report.yellow(Say.handoffFailed(project, Time.span(now - lastFailure.at), lastFailure.reason))]
      : []),
  ]
})

/** A project whose every handoff failed has no folder of briefs, only one in the state. */
export const handoffs: Check.Check = Effect.gen(function* () {
  const { folder, work } = yield* Shelf.at("")
  const entries = [
    ...(yield* Files.use((files) => files.list(folder))),
    ...(yield* State.use((state) => state.list(work))),
  ]
  const projects = new Set(entries.filter(({ kind }) => kind === "dir").map(({ name }) => name))
  return Report.orElse((yield* Effect.forEach(projects, handoffsOf)).flat(), Say.noBriefs)
})

export const memory: Check.Check<Effect.Services<typeof Status.full>> = Effect.map(
  Status.full,
  ({ remote, failure, syncedAt, projects, held, conflicts }) =>
    Report.orElse(
      [
        ...(failure === null ? [] : [Report.yellow(Say.syncFailed(failure))]),
        ...(held.length + conflicts.length > 0 ? [Report.yellow(Say.syncNeedsYou(held.length, conflicts.length))] : []),
        ...projects.map(({ project, unsynced }) =>
          syncedAt !== null && unsynced.length === 0
            ? Report.green(Say.synced(project, syncedAt))
            : Report.yellow(Say.unsynced(project, unsynced.length)),
        ),
      ],
      remote === null ? Say.syncOff : Say.asIs(remote),
    ),
)
