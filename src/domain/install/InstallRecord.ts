/** What `install` did to the user's files, so that `uninstall` can put back what was there. */
import * as Schema from "effect/Schema"
import * as Line from "../base/Line.ts"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
import type { Place } from "./InstallScope.ts"
import * as InstallScope from "./InstallScope.ts"

const FileBefore = Schema.Struct({
  existed: Schema.Boolean,
  /** Its top-level keys before the first install. */
  keys: Schema.Array(Schema.String),
  /** The status command that ours replaced. */
  statusCommand: Schema.optionalKey(Schema.String),
})
export type FileBefore = typeof FileBefore.Type

export const InstallRecord = Schema.Struct({
  places: Schema.Array(InstallScope.Place),
  files: Schema.Record(Schema.String, FileBefore),
})
export type InstallRecord = typeof InstallRecord.Type

export const empty: InstallRecord = { places: [], files: {} }

/** Keeps what is already recorded of a file. Otherwise a second install would record our entries as the user's. */
export const withPlace = (record: InstallRecord, place: Place, files: InstallRecord["files"]): InstallRecord => ({
  places: record.places.some((known) => InstallScope.isSame(known, place)) ? record.places : [...record.places, place],
  files: { ...files, ...record.files },
})

export const withStatusCommand = (record: InstallRecord, path: string, command: string | undefined): InstallRecord => {
  const { existed = true, keys = [] } = record.files[path] ?? {}
  const before = { existed, keys, ...(command === undefined ? {} : { statusCommand: command }) }
  return { ...record, files: { ...record.files, [path]: before } }
}

export const without = (record: InstallRecord, gone: ReadonlyArray<Place>): InstallRecord => {
  const places = record.places.filter((place) => !gone.some((other) => InstallScope.isSame(place, other)))
  const used = places.flatMap(InstallScope.files)
  return { places, files: Object.fromEntries(Object.entries(record.files).filter(([path]) => used.includes(path))) }
}

/** One thing that `install` or `uninstall` does to a file. `--json` prints these fields. */
export interface Change {
  readonly action: "add" | "replace" | "remove" | "restore"
  readonly path: string
  readonly what: string
}

export const changeTable = (changes: ReadonlyArray<Change>, home: string): string =>
  Line.table(changes.map(({ action, path, what }) => [action, Path.abbreviate(path, home), what].map(Text.plain)))
