/** Something that a session remembers between its events. It is removed when the session ends. */
import type * as Schema from "effect/Schema"

export interface SessionDocument<A extends object> {
  /** Below the state folder. */
  readonly path: (session: string) => string
  readonly schema: Schema.Decoder<A>
}

export const folder = (session: string): string => `sessions/${session}`

export const make = <A extends object>(name: string, schema: Schema.Decoder<A>): SessionDocument<A> => ({
  path: (session) => `${folder(session)}/${name}.json`,
  schema,
})
