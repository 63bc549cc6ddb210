/** The services of the engine. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Text from "../../domain/base/Text.ts"
import type { HostResult } from "../../domain/claude/Protocol.ts"
import * as Questions from "../../domain/guard/Questions.ts"
import { Bridge, type BridgeError } from "../Bridge.ts"
import { Environment } from "../Environment.ts"
import { HostState } from "../HostState.ts"
import { ModelCalls, ModelError } from "../ModelCalls.ts"
import * as Outbox from "../Outbox.ts"
import { Processes } from "../Processes.ts"
import { Denied, NoDialog, SessionUi } from "../SessionUi.ts"
import * as Session from "./Session.ts"

const ui: Layer.Layer<SessionUi, never, Bridge | HostState | Outbox.Outbox> = Layer.effect(
  SessionUi,
  Effect.gen(function* () {
    const [bridge, outbox] = [yield* Bridge, yield* Outbox.Outbox]
    return {
      isAttended: (yield* HostState).isAttended,
      ask: Effect.fnUntraced(function* (question) {
        const { label, deny } = yield* bridge
          .call("ask", question)
          .pipe(Effect.mapError(({ reason }) => new NoDialog({ reason, isSwitchedOff: false })))
        if (deny === null || Questions.isDismissal(deny)) return Questions.position(question, label)
        const denial = Questions.denialIn(deny)
        return yield* denial === undefined
          ? new NoDialog({ reason: deny, isSwitchedOff: true })
          : new Denied({ denial })
      }),
      toast: (text) => bridge.notify("toast", Text.plain(text)),
      tell: (text) => outbox.put("model", text),
      redraw: bridge.notify("redraw", null),
    }
  }),
)

const failed = (message: string): ModelError => new ModelError({ reason: "failed", message })
const asModelError = Effect.mapError(({ reason }: BridgeError) => failed(reason))

const textOf = (reply: HostResult<"fork">): Effect.Effect<string, ModelError> =>
  reply.isAnswered ? Effect.succeed(reply.text) : failed(`${reply.reason} ${reply.status ?? ""}`.trim())

const model: Layer.Layer<ModelCalls, never, Bridge> = Layer.effect(
  ModelCalls,
  Bridge.useSync(({ call }) => ({
    fork: (prompt) =>
      Effect.flatMap(asModelError(call("fork", prompt)), (reply) =>
        !reply.isAnswered && reply.reason === "nothing-to-fork" ? Effect.undefined : textOf(reply),
      ),
    ask: (name, prompt) => Effect.flatMap(asModelError(call("complete", { model: name, prompt })), textOf),
  })),
)

/**
 * As Claude Code exits, it ends all that descends from the engine. So a shell starts the program and exits at once,
 * which gives the program another parent. If Claude Code ends the shell first, it is started again.
 */
const orphaning: Layer.Layer<Processes, never, Environment | Processes> = Layer.effect(
  Processes,
  Effect.zipWith(Processes, Environment, (live, { platform }) => {
    const detach: Processes["Service"]["detach"] = (argv, options) =>
      live
        .run(["/bin/sh", "-c", '"$@" >/dev/null 2>&1 &', "sh", ...argv], options)
        .pipe(Effect.repeat({ until: ({ exitCode }) => exitCode === 0, times: 2 }), Effect.asVoid)
    return platform === "windows" ? live : { ...live, detach }
  }),
)

export const layer = (session: HostResult<"session">) =>
  Layer.mergeAll(ui, model, orphaning).pipe(Layer.provideMerge([Session.layer(session), Outbox.layer]))
