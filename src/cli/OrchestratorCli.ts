import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import { SessionId } from "../domain/claude/Identity.ts"
import * as Collector from "../programs/orchestrator/Collector.ts"
import { Environment } from "../services/Environment.ts"
import * as Outbox from "../services/Outbox.ts"
import * as Session from "../services/Session.ts"

const refresh = Command.make(
  "refresh-orchestrator",
  { id: Argument.String("session").pipe(Argument.withSchema(SessionId)) },
  Effect.fnUntraced(function* ({ id }) {
    const { cwd } = yield* Environment
    const session = Session.layerOnDisk({ id, cwd, project: cwd, transcript: undefined, driver: "classic" })
    yield* Effect.provide(Collector.refresh, [session, Outbox.layerSurface(false)])
  }),
).pipe(Command.withDescription("Ask Session Orchestrator's collector on behalf of a classic hook"), Command.unlisted)

export const commands = [refresh] as const
