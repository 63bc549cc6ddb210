/** The least that a mod of this design loads: the Effect runtime, a layer, a schema and the Bash parser. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as Schema from "effect/Schema"
import { parse } from "unbash"

const decode = Schema.decodeUnknownEffect(Schema.Struct({ command: Schema.optionalKey(Schema.String) }))

export const judge = (input: unknown): Promise<unknown> =>
  ManagedRuntime.make(Layer.empty).runPromise(Effect.map(decode(input), ({ command = "" }) => parse(command)))
