/** Whether snapshots are taken, and whether those in the store could be put back. */
import * as Arr from "effect/Array"
import * as Effect from "effect/Effect"
import * as DoctorMessages from "../../domain/doctor/DoctorMessages.ts"
import { green, red, yellow } from "../../domain/doctor/DoctorReport.ts"
import * as Snapshot from "../../domain/snapshots/Snapshot.ts"
import * as UndoSettings from "../../domain/snapshots/UndoSettings.ts"
import { Files } from "../../services/Files.ts"
import * as Settings from "../../services/Settings.ts"
import { State } from "../../services/State.ts"
import * as Retention from "../snapshots/Retention.ts"
import * as Saving from "../snapshots/Saving.ts"
import * as Store from "../snapshots/Store.ts"
import type * as Check from "./Check.ts"

/** A newer watchdeck's snapshot cannot be read here, which is no damage. */
const isDamaged = (id: string, stored: ReadonlySet<string>): Effect.Effect<boolean, never, State> =>
  Effect.match(Store.content(id), {
    onSuccess: (content) => Snapshot.needs(content).some((name) => !stored.has(name)),
    onFailure: ({ reason }) => reason !== Store.NEWER,
  })

const contents: Check.Check = Effect.gen(function* () {
  const [snapshots, items] = [yield* Store.list, yield* Retention.stored]
  const names = new Set(items.map(({ name }) => name))
  const damaged = yield* Effect.filter(snapshots, ({ id }) => isDamaged(id, names))
  const usage = DoctorMessages.snapshots({
    count: snapshots.length,
    megabytes: Math.ceil(items.reduce((sum, { size }) => sum + size, 0) / Saving.MEGABYTE),
    limit: yield* Settings.get(UndoSettings.megabytes),
    days: yield* Settings.get(UndoSettings.days),
  })
  return [
    green((yield* Settings.get(UndoSettings.isOn)) ? usage : DoctorMessages.undoOff),
    ...Object.entries(Arr.groupBy(damaged, ({ workingCopy }) => workingCopy)).map(([workingCopy, all]) =>
      yellow(DoctorMessages.snapshotsDamaged(workingCopy, all.length, all[0].id)),
    ),
  ]
})

/** It only reads, so a store that does not exist yet is not made. */
export const store: Check.Check = Effect.gen(function* () {
  const [files, { absolute }] = [yield* Files, yield* State]
  for (const folder of Store.FOLDERS.map(absolute)) {
    const stat = yield* files.stat(folder)
    if (stat !== undefined && (stat.kind !== "dir" || stat.isLink)) return [red(DoctorMessages.storeBlocked(folder))]
  }
  return yield* contents
})
