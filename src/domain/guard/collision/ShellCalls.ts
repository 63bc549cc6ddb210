/** What the shell calls that have not ended yet are expected to change. Another process may see their end. */
import * as Schema from "effect/Schema"
import * as SessionDocument from "../../sessions/SessionDocument.ts"

/** A call that is denied may have no end, so the oldest entries are dropped beyond this. */
const MAX_CALLS = 16

const Paths = Schema.Array(Schema.String)

const ShellCall = Schema.Struct({
  id: Schema.String,
  at: Schema.Finite,
  /** The real paths that it writes to or removes, split by whether they exist before it runs. */
  existing: Paths,
  created: Paths,
  /** Those of them that another session has edited. */
  contested: Paths,
  /** The folder of each `git stash` in it. */
  stashesIn: Paths,
})
export type ShellCall = typeof ShellCall.Type

const ShellCalls = Schema.Struct({ calls: Schema.Array(ShellCall) })
type ShellCalls = typeof ShellCalls.Type

export const document: SessionDocument.SessionDocument<ShellCalls> = SessionDocument.make("shell-calls", ShellCalls)

export const find = (list: ShellCalls | undefined, id: string): ShellCall | undefined =>
  list?.calls.find((call) => call.id === id)

export const remove = (list: ShellCalls | undefined, id: string): ShellCalls => ({
  calls: list?.calls.filter((call) => call.id !== id) ?? [],
})

export const add = (list: ShellCalls | undefined, call: ShellCall): ShellCalls => ({
  calls: [...remove(list, call.id).calls, call].slice(-MAX_CALLS),
})
