/** How each project's last handoff and memory sync went. */
import * as Arr from "effect/Array"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as ProjectSlug from "../../domain/claude/ProjectSlug.ts"
import * as Diagnosis from "../../domain/doctor/Diagnosis.ts"
import * as DoctorMessages from "../../domain/doctor/DoctorMessages.ts"
import * as DoctorReport from "../../domain/doctor/DoctorReport.ts"
import { Files } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as AutoModes from "../handoff/AutoModes.ts"
import * as Briefs from "../handoff/Briefs.ts"
import * as MemoryStatus from "../memory/MemoryStatus.ts"
import * as ProjectSearch from "../memory/ProjectSearch.ts"
import type * as Check from "./Check.ts"

const handoffsOf = Effect.fnUntraced(function* (slug: string, folders: ReadonlyArray<string>) {
  // Several projects can have one slug.
  const projects = Arr.dedupe(folders.filter((folder) => ProjectSlug.of(folder) === slug))
  const found = projects.length === 0 ? [yield* Briefs.at(slug)] : yield* Effect.forEach(projects, Briefs.of)
  const now = yield* Clock.currentTimeMillis
  const findings = yield* Effect.forEach(found, (folder) =>
    Effect.zipWith(Briefs.list(folder), AutoModes.stored(folder), ({ briefs }, { mode }) =>
      Diagnosis.handoffs(folder.project ?? slug, briefs, mode, now),
    ),
  )
  return findings.flat()
})

/** A project whose every handoff failed has no folder of briefs, only one in the state. */
export const handoffs: Check.Check = Effect.gen(function* () {
  const folder = yield* Briefs.root
  const entries = [
    ...(yield* Files.use((files) => files.list(folder))),
    ...(yield* State.use((state) => state.list(Briefs.WORK))),
  ]
  const slugs = Arr.dedupe(entries.filter(({ kind }) => kind === "dir").map(({ name }) => name))
  const folders = yield* ProjectSearch.folders(slugs, yield* ProjectSearch.realHome)
  return DoctorReport.orElse(
    (yield* Effect.forEach(slugs, (slug) => handoffsOf(slug, folders))).flat(),
    DoctorMessages.noBriefs,
  )
})

export const memory: Check.Check<Effect.Services<typeof MemoryStatus.full>> = Effect.zipWith(
  MemoryStatus.full,
  Clock.currentTimeMillis,
  (status, now) => [...Diagnosis.memory(status, now), ...Diagnosis.memoryWarnings(status)],
)
