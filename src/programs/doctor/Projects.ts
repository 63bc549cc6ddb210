/** How each project's last handoff and memory sync went. */
import * as Arr from "effect/Array"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Diagnosis from "../../domain/doctor/Diagnosis.ts"
import * as Report from "../../domain/doctor/Report.ts"
import * as Slug from "../../domain/host/Slug.ts"
import * as Say from "../../domain/messages/Doctor.ts"
import { Files } from "../../services/Files.ts"
import { State } from "../../services/State.ts"
import * as Modes from "../handoff/Modes.ts"
import * as Shelf from "../handoff/Shelf.ts"
import * as Search from "../memory/Search.ts"
import * as Status from "../memory/Status.ts"
import type * as Check from "./Check.ts"

const handoffsOf = Effect.fnUntraced(function* (slug: string, folders: ReadonlyArray<string>) {
  const shelf = yield* Shelf.at(slug)
  const project = folders.find((folder) => Slug.of(folder) === slug) ?? slug
  const { briefs } = yield* Shelf.list(shelf)
  return Diagnosis.handoffs(project, briefs, yield* Modes.read(shelf), yield* Clock.currentTimeMillis)
})

/** A project whose every handoff failed has no folder of briefs, only one in the state. */
export const handoffs: Check.Check = Effect.gen(function* () {
  const folder = yield* Shelf.root
  const entries = [
    ...(yield* Files.use((files) => files.list(folder))),
    ...(yield* State.use((state) => state.list(Shelf.WORK))),
  ]
  const slugs = Arr.dedupe(entries.filter(({ kind }) => kind === "dir").map(({ name }) => name))
  const folders = yield* Search.folders(slugs, yield* Search.realHome)
  return Report.orElse((yield* Effect.forEach(slugs, (slug) => handoffsOf(slug, folders))).flat(), Say.noBriefs)
})

export const memory: Check.Check<Effect.Services<typeof Status.full>> = Effect.zipWith(
  Status.full,
  Clock.currentTimeMillis,
  Diagnosis.memory,
)
