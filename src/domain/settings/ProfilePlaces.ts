/** The profile is kept in two places. The row outranks the file, so on its own it would hide a later edit of the file. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Profile from "../gate/Profile.ts"
import * as General from "./General.ts"
import * as Setting from "./Setting.ts"
import type * as Sources from "./Sources.ts"

/** What the places held when a session last looked. It exists once a profile has been chosen in a session. */
export const FILE = "profile-chosen.json"

const profile = Schema.optional(Schema.Literals(Profile.ALL))

/** `row` is the one in `/config`, and `file` is config.json. */
export const Places = Schema.Struct({ row: profile, file: profile })
export type Places = typeof Places.Type

const held = (source: Sources.Source): Profile.Profile | undefined =>
  Result.getOrUndefined(Setting.decode(General.profile, Setting.rawIn(source, General.profile)))

/** Nothing, while a file cannot be read. */
export const read = ({ rows, user }: Sources.Sources): Places | undefined =>
  rows._tag === "Read" && user._tag === "Read" ? { row: held(rows), file: held(user) } : undefined

/** An empty row hides nothing, so the file is of no interest while it stays empty. */
export const differ = (before: Places, now: Places): boolean =>
  before.row !== now.row || (now.row !== undefined && before.file !== now.file)

/** The profile that one place has been given and the other lacks. If both changed, the row decides. */
export const toCopy = (before: Places, now: Places): Profile.Profile | undefined => {
  if (now.row === undefined || now.row === now.file) return undefined
  return before.row === now.row ? now.file : now.row
}
