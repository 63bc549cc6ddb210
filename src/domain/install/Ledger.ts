/** What `install` did to the user's files, so that `uninstall` can put back what was there. */
import * as Schema from "effect/Schema"
import * as Place from "./Place.ts"

const FileBefore = Schema.Struct({
  existed: Schema.Boolean,
  /** Its top-level keys before the first install. */
  keys: Schema.Array(Schema.String),
  /** The status command that ours replaced. */
  statusCommand: Schema.optionalKey(Schema.String),
})
export type FileBefore = typeof FileBefore.Type

export const Ledger = Schema.Struct({
  places: Schema.Array(Place.Place),
  files: Schema.Record(Schema.String, FileBefore),
})
export type Ledger = typeof Ledger.Type

export const empty: Ledger = { places: [], files: {} }

/** What is known of a file already stays: a second install would take the first one's entries for the user's. */
export const withPlace = (ledger: Ledger, place: Place.Place, files: Ledger["files"]): Ledger => ({
  places: ledger.places.some((known) => Place.isSame(known, place)) ? ledger.places : [...ledger.places, place],
  files: { ...files, ...ledger.files },
})

export const withStatusCommand = (ledger: Ledger, path: string, statusCommand: string | undefined): Ledger => {
  const { existed = true, keys = [] } = ledger.files[path] ?? {}
  const before = { existed, keys, ...(statusCommand === undefined ? {} : { statusCommand }) }
  return { ...ledger, files: { ...ledger.files, [path]: before } }
}

export const without = (ledger: Ledger, gone: ReadonlyArray<Place.Place>): Ledger => {
  const places = ledger.places.filter((place) => !gone.some((other) => Place.isSame(place, other)))
  const used = places.flatMap(Place.files)
  return { places, files: Object.fromEntries(Object.entries(ledger.files).filter(([path]) => used.includes(path))) }
}
