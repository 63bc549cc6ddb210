/** Another tool that coordinates sessions. The guard respects its claims on files, and copies receipts to it. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Class } from "../domain/gate/Profile.ts"
import type { Receipt } from "../domain/guard/Receipt.ts"
import type { FileError } from "./Files.ts"

export interface GuardPartner {
  /** A sentence that names the session that has claimed this file, if one has. */
  readonly claimOn: (file: string) => Effect.Effect<string | undefined>
  readonly copyReceipt: (receipt: Receipt, actionClass: Class) => Effect.Effect<void, FileError>
}

/** Without a layer, there is no such tool. */
export const GuardPartner: Context.Reference<GuardPartner> = Context.Reference("watchdeck/GuardPartner", {
  defaultValue: (): GuardPartner => ({ claimOn: () => Effect.undefined, copyReceipt: () => Effect.void }),
})
