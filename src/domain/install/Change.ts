/** One thing that `install` or `uninstall` does to a file. These fields are public. */
import * as Path from "../host/Path.ts"
import * as Table from "../screen/Table.ts"
import * as Text from "../text/Text.ts"

export interface Change {
  readonly action: "add" | "replace" | "remove" | "restore"
  readonly path: string
  readonly what: string
}

export const table = (changes: ReadonlyArray<Change>, home: string): string =>
  Table.format(changes.map(({ action, path, what }) => [action, Path.abbreviate(path, home), what].map(Text.plain)))
