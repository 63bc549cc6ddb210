/** The settings of every subject. The JSON Schema and the reference page are generated from this list. */
import * as Layer from "effect/Layer"
import * as ApprovalSettings from "../domain/approvals/ApprovalSettings.ts"
import * as GateSettings from "../domain/gate/GateSettings.ts"
import * as HandoffSettings from "../domain/handoff/HandoffSettings.ts"
import * as MemorySettings from "../domain/memory/MemorySettings.ts"
import * as NotifySettings from "../domain/notify/NotifySettings.ts"
import * as OrchestratorSettings from "../domain/orchestrator/OrchestratorSettings.ts"
import * as HistorySettings from "../domain/sessions/HistorySettings.ts"
import * as GeneralSettings from "../domain/settings/GeneralSettings.ts"
import type { SettingList } from "../domain/settings/SettingList.ts"
import * as UndoSettings from "../domain/snapshots/UndoSettings.ts"
import * as StatusSettings from "../domain/status-line/StatusSettings.ts"
import { KnownSettings } from "../services/Settings.ts"

export const sections: Readonly<Record<string, SettingList>> = {
  General: [GateSettings.profile, GateSettings.outwardHeadless, GeneralSettings.language],
  Gates: GateSettings.all,
  Undo: UndoSettings.all,
  "Status line": StatusSettings.all,
  "Session Orchestrator": OrchestratorSettings.all,
  Deck: ApprovalSettings.all,
  Notifications: NotifySettings.all,
  History: HistorySettings.all,
  Handoff: HandoffSettings.all,
  Memory: MemorySettings.all,
}

export const all: SettingList = Object.values(sections).flat()

export const layer: Layer.Layer<KnownSettings> = Layer.succeed(KnownSettings, all)
