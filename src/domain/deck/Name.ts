/** The names of the sessions in a roster. */
import * as Arr from "effect/Array"
import * as Title from "../session/Title.ts"
import * as Shield from "../shield/Shield.ts"
import * as Text from "../text/Text.ts"
import * as Roster from "./Roster.ts"
import { hostId } from "../session/Identity.ts"

export const among = (rows: ReadonlyArray<Roster.Row>): ((row: Roster.Row) => string) => {
  const sharing = Arr.groupBy(rows, (row) => `/${Roster.project(row)}`)
  return (row) => {
    const project = Roster.project(row)
    const isAlone = sharing[`/${project}`]?.length === 1
    return Shield.mask(Text.plain(Title.of(row.id, row.name, project, isAlone)), "en")
  }
}

/** The sessions that an id, the start of one or a name could mean. A whole id means only its own. */
export const matching = ({ rows }: Roster.Roster, typed: string): ReadonlyArray<Roster.Row> => {
  const exact = rows.filter(({ id }) => id === typed)
  const nameOf = among(rows)
  if (exact.length > 0 || typed === "") return exact
  const fitting = rows.filter((row) => row.id.startsWith(typed) || nameOf(row) === typed)
  // A second process in a session must not make the first one's id ambiguous.
  return fitting.filter(({ id }) => id === hostId(id) || !fitting.some((other) => other.id === hostId(id)))
}
