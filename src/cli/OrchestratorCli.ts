import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { SessionId } from "../domain/claude/Identity.ts"
import * as Collector from "../programs/orchestrator/Collector.ts"
import { Environment } from "../services/Environment.ts"
import * as Outbox from "../services/Outbox.ts"
import * as Session from "../services/Session.ts"

const refresh = Command.make(
  "refresh-orchestrator",
  { id: Argument.String("session").pipe(Argument.withSchema(SessionId)) },
  ({ id }) =>
    Environment.use(({ cwd }) =>
      Effect.provide(
        Collector.refresh,
        Layer.merge(
          Session.layerOnDisk({ id, cwd, project: cwd, transcript: undefined, driver: "classic" }),
          Outbox.layerSurface(false),
        ),
      ),
    ),
).pipe(Command.withDescription("Ask Session Orchestrator's collector on behalf of a classic hook"), Command.unlisted)

export const commands = [refresh] as const
