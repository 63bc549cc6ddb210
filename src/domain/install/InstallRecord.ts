/** What `install` did to the user's files, so that `uninstall` can put back what was there. */
import * as Schema from "effect/Schema"
import * as Line from "../base/Line.ts"
import * as Path from "../base/Path.ts"
import * as Text from "../base/Text.ts"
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

/** What is known of a file already stays: a second install would take the first one's entries for the user's. */
export const withPlace = (
  ledger: InstallRecord,
  place: InstallScope.Place,
  files: InstallRecord["files"],
): InstallRecord => ({
  places: ledger.places.some((known) => InstallScope.isSame(known, place)) ? ledger.places : [...ledger.places, place],
  files: { ...files, ...ledger.files },
})

export const withStatusCommand = (
  ledger: InstallRecord,
  path: string,
  statusCommand: string | undefined,
): InstallRecord => {
  const { existed = true, keys = [] } = ledger.files[path] ?? {}
  const before = { existed, keys, ...(statusCommand === undefined ? {} : { statusCommand }) }
  return { ...ledger, files: { ...ledger.files, [path]: before } }
}

export const without = (ledger: InstallRecord, gone: ReadonlyArray<InstallScope.Place>): InstallRecord => {
  const places = ledger.places.filter((place) => !gone.some((other) => InstallScope.isSame(place, other)))
  const used = places.flatMap(InstallScope.files)
  return { places, files: Object.fromEntries(Object.entries(ledger.files).filter(([path]) => used.includes(path))) }
}

// One thing that `install` or `uninstall` does to a file. These fields are public.

export interface Change {
  readonly action: "add" | "replace" | "remove" | "restore"
  readonly path: string
  readonly what: string
}

export const changeTable = (changes: ReadonlyArray<Change>, home: string): string =>
  Line.table(changes.map(({ action, path, what }) => [action, Path.abbreviate(path, home), what].map(Text.plain)))
