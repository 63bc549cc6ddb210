import * as Effect from "effect/Effect"
import type { CarryHost, ModelReply } from "../../../plugin/contract/Carry.ts"
import { type Model, ModelError } from "../Model.ts"

const call = (send: (signal: AbortSignal) => Promise<ModelReply>): Effect.Effect<ModelReply, ModelError> =>
  Effect.tryPromise({ try: send, catch: (error) => new ModelError({ message: String(error) }) })

const textOf = (reply: ModelReply): Effect.Effect<string, ModelError> =>
  reply.isAnswered
    ? Effect.succeed(reply.text)
    : new ModelError({ message: `${reply.reason} ${reply.status ?? ""}`.trim() })

export const make = (host: CarryHost): Model["Service"] => ({
  fork: (prompt) =>
    Effect.flatMap(
      call((signal) => host.fork(prompt, signal)),
      (reply) => (!reply.isAnswered && reply.reason === "nothing-to-fork" ? Effect.undefined : textOf(reply)),
    ),
  ask: (model, prompt) =>
    Effect.flatMap(
      call((signal) => host.complete(model, prompt, signal)),
      textOf,
    ),
})
