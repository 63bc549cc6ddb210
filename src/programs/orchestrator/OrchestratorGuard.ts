/** Gives the guard Session Orchestrator's wave scopes, and copies receipts to that tool's log. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Text from "../../domain/base/Text.ts"
import * as ActionLog from "../../domain/orchestrator/ActionLog.ts"
import * as OrchestratorLink from "../../domain/orchestrator/OrchestratorLink.ts"
import { inScope } from "../../domain/orchestrator/OrchestratorMessages.ts"
import * as WaveScope from "../../domain/orchestrator/WaveScope.ts"
import { Environment } from "../../services/Environment.ts"
import { appendLine, Files } from "../../services/Files.ts"
import { GuardPartner } from "../../services/GuardPartner.ts"
import * as Session from "../../services/Session.ts"
import * as Settings from "../../services/Settings.ts"

/** The log of actions is the only file of Session Orchestrator's that watchdeck writes to. */
export const append = Effect.fnUntraced(function* (line: string) {
  const link = yield* Session.read(OrchestratorLink.document)
  if (link === undefined) return
  const files = yield* Files
  const folder = OrchestratorLink.folder((yield* Environment).folders.home)
  // A cloned `.orchestrator` folder does not prove an installation, and creating this folder would fake one.
  if (link.snapshot === undefined && (yield* files.stat(folder)) === undefined) return
  const path = `${folder}/hud/aktionen.jsonl`
  if ((yield* files.stat(path)) === undefined) yield* files.create(path, "")
  yield* appendLine(path, line)
})

const claimOn = Effect.fnUntraced(function* (file: string) {
  const link = yield* Session.read(OrchestratorLink.document)
  const found = WaveScope.claimant(link?.scopes ?? [], file)
  return found && Text.plain((yield* Settings.say(inScope))(found.peer.slice(0, 8), found.pattern))
})

type Needs = Environment | Files | Session.Session | Settings.Settings

export const layer: Layer.Layer<never, never, Needs> = Layer.effect(
  GuardPartner,
  Effect.map(Effect.context<Needs>(), (context): GuardPartner => ({
    claimOn: (file) => Effect.provideContext(claimOn(file), context),
    copyReceipt: (receipt, actionClass) => {
      const line = ActionLog.line(receipt, actionClass)
      return line === undefined ? Effect.void : Effect.provideContext(append(line), context)
    },
  })),
)
