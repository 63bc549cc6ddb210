/** `watchdeck undo --session`, which reaches a session on any machine. */
import * as Effect from "effect/Effect"
import * as Text from "../domain/base/Text.ts"
import * as UndoView from "../domain/snapshots/UndoView.ts"
import { Steering } from "../programs/steering/Steering.ts"
import * as OnSessions from "./OnSessions.ts"
import * as Output from "./Output.ts"

export interface Options<R> {
  readonly dryRun: boolean
  readonly json: boolean
  /** Nothing if the user is not to be asked. */
  readonly confirm: undefined | Effect.Effect<void, Output.Failure, R>
}

export const run = <R>(typed: string, { dryRun, json, confirm }: Options<R>) =>
  Effect.gen(function* () {
    const [{ id }, steering] = [yield* OnSessions.find(typed), yield* Steering]
    const { snapshot, plan } = yield* steering.previewUndo(id)
    // The report of an undo repeats its plan.
    if (!json && (dryRun || confirm !== undefined)) yield* Output.print(Text.visible(plan))
    if (!dryRun && confirm !== undefined) yield* confirm
    const report = dryRun ? UndoView.DRY_RUN : yield* steering.undo(id, snapshot)
    yield* json
      ? Output.printJson({ snapshot: { id: snapshot }, dryRun, plan, report })
      : Output.print(Text.visible(report))
  }).pipe(Effect.provide(OnSessions.layer))
