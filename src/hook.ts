/** `watchdeck hook [EVENT]`: every classic command hook. The event's name matters only when the payload is unreadable. */
import "./services/node/Stackless.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Result from "effect/Result"
import * as HookPayload from "./domain/claude/HookPayload.ts"
import * as HookReply from "./domain/claude/HookReply.ts"
import * as Respond from "./hook/Respond.ts"
import * as OrchestratorGuard from "./programs/orchestrator/OrchestratorGuard.ts"
import * as Snapshots from "./programs/snapshots/Snapshots.ts"
import * as NodeEnvironment from "./services/node/Environment.ts"
import * as NodeExactFiles from "./services/node/ExactFiles.ts"
import * as NodeLayer from "./services/node/Layer.ts"
import * as Once from "./services/node/Once.ts"
import * as Stdin from "./services/node/Stdin.ts"
import * as Stdout from "./services/node/Stdout.ts"
import * as Watcher from "./services/node/Watcher.ts"
import * as Outbox from "./services/Outbox.ts"
import * as Session from "./services/Session.ts"

const argument = process.argv[3] ?? "PreToolUse"

const live = (payload: HookPayload.HookPayload) => {
  const identity = HookPayload.identity(payload, process.env)
  return Layer.merge(OrchestratorGuard.layer, Layer.provide(Snapshots.layerClassic, NodeExactFiles.layer)).pipe(
    Layer.provideMerge([Session.layerClaimed(identity), Watcher.layer]),
    Layer.provideMerge(Outbox.layerSurface(HookPayload.isAttended(process.env))),
    Layer.provideMerge(NodeLayer.core(NodeEnvironment.make(identity.project))),
  )
}

Stdin.readAll(HookPayload.MAX_BYTES).pipe(
  Effect.map((text) =>
    text === undefined ? Result.fail(`it is longer than ${HookPayload.MAX_BYTES} bytes`) : HookPayload.decode(text),
  ),
  Effect.flatMap(
    Result.match({
      onSuccess: (payload) =>
        Effect.provide(argument === "DriverCheck" ? Respond.checkDriver : Respond.respond(payload), live(payload)),
      onFailure: (cause) =>
        Effect.provide(Respond.reject(argument, cause), NodeLayer.core(NodeEnvironment.make(process.cwd()))),
    }),
  ),
  Effect.flatMap((reply) => Stdout.write(HookReply.encode(reply))),
  Once.run("hook"),
)
