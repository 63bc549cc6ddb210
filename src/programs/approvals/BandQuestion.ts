/** Asks the guard's questions above the prompt, where the host's own question dialog is switched off. */
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Random from "effect/Random"
import * as Ref from "effect/Ref"
import type { Question, Row } from "../../bridge/protocol.d.ts"
import { denied } from "../../domain/guard/GuardMessages.ts"
import * as Questions from "../../domain/guard/Questions.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import type { Git } from "../../services/Git.ts"
import type { Processes } from "../../services/Processes.ts"
import type { Session } from "../../services/Session.ts"
import { Denied, SessionUi } from "../../services/SessionUi.ts"
import * as Settings from "../../services/Settings.ts"
import type { State } from "../../services/State.ts"
import type { Watcher } from "../../services/Watcher.ts"

export class BandQuestion extends Context.Service<
  BandQuestion,
  {
    /** The position of the option that was picked, in the session or from outside. One question at a time. */
    readonly ask: (question: Question) => Effect.Effect<number | undefined, Denied>
    readonly rows: Effect.Effect<ReadonlyArray<Row>>
    /** A key that is not one of the open question's is ignored. */
    readonly press: (key: string) => Effect.Effect<void>
  }
>()("watchdeck/BandQuestion") {}

interface Open {
  readonly question: Question
  /** The buttons' keys. They are new for each question, so that a press meant for one cannot answer the next. */
  readonly keys: ReadonlyArray<string>
  readonly picked: Deferred.Deferred<number>
}

export const layer: Layer.Layer<
  BandQuestion,
  never,
  Environment | Files | Git | Processes | Session | SessionUi | Settings.Settings | State | Watcher
> = Layer.effect(
  BandQuestion,
  Effect.gen(function* () {
    const context = yield* Effect.context<
      Environment | Files | Git | Processes | Session | SessionUi | Settings.Settings | State | Watcher
    >()
    const { redraw } = yield* SessionUi
    const open = yield* Ref.make<Open | undefined>(undefined)
    const show = (next: Open | undefined) => Effect.andThen(Ref.set(open, next), redraw)

    const fromOutside = Effect.fnUntraced(function* (question: Question) {
      // Imported here, so that an engine starts without the gate.
      const Permission = yield* Effect.promise(() => import("./Permission.ts"))
      const answer = yield* Permission.awaitAnswer(question)
      if (answer._tag === "Deny") return yield* new Denied({ denial: (yield* Settings.say(denied))(answer.reason) })
      return answer._tag === "Choose" ? answer.choices[0]?.[0] : undefined
    }, Effect.provideContext(context))

    const ask = Effect.fnUntraced(
      function* (question: Question) {
        const [name, picked] = [yield* Random.nextInt, yield* Deferred.make<number>()]
        yield* show({ question, keys: question.options.map((_, index) => `${name}-${index}`), picked })
        return yield* Effect.raceFirst(Deferred.await(picked), fromOutside(question))
      },
      Effect.ensuring(show(undefined)),
    )

    return {
      ask,
      rows: Effect.map(Ref.get(open), (now) => (now === undefined ? [] : Questions.rows(now.question, now.keys))),
      press: (key) =>
        Effect.flatMap(Ref.get(open), (now) =>
          now?.keys.includes(key) ? Effect.asVoid(Deferred.succeed(now.picked, now.keys.indexOf(key))) : Effect.void,
        ),
    }
  }),
)
