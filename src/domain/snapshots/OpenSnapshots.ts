/** The snapshots of a session whose call or turn has not ended yet. */
import * as Schema from "effect/Schema"
import type { SessionEvent } from "../../bridge/protocol.d.ts"
import * as SessionDocument from "../sessions/SessionDocument.ts"

const OpenCall = Schema.Struct({
  call: Schema.String,
  agent: Schema.NullOr(Schema.String),
  snapshot: Schema.String,
  /** The paths that the call names. A change to one of them is the call's own, whoever else edits it. */
  names: Schema.Array(Schema.String),
  /** A receipt names the snapshot, so it stays even if nothing is lost. */
  isHeld: Schema.Boolean,
})
export type OpenCall = typeof OpenCall.Type

const OpenTurn = Schema.Struct({
  snapshot: Schema.String,
  at: Schema.Finite,
  reason: Schema.String,
  /** Whether a call has run that may write. */
  hasWritten: Schema.Boolean,
})
export type OpenTurn = typeof OpenTurn.Type

export const OpenSnapshots = Schema.Struct({ turn: Schema.NullOr(OpenTurn), calls: Schema.Array(OpenCall) })
export type OpenSnapshots = typeof OpenSnapshots.Type

export const document: SessionDocument.SessionDocument<OpenSnapshots> = SessionDocument.make("snapshots", OpenSnapshots)

export const none: OpenSnapshots = { turn: null, calls: [] }

export const withCall = (open: OpenSnapshots = none, entry: OpenCall): OpenSnapshots => ({
  ...open,
  calls: [...open.calls.filter(({ call }) => call !== entry.call), entry],
})

/** Takes out the calls that pass a test. */
export const takeCalls =
  (test: (entry: OpenCall) => boolean) =>
  (open: OpenSnapshots | undefined): readonly [ReadonlyArray<OpenCall>, OpenSnapshots | undefined] => {
    const taken = open?.calls.filter(test) ?? []
    return [taken, open && taken.length > 0 ? { ...open, calls: open.calls.filter((entry) => !test(entry)) } : open]
  }

export const replaceTurn =
  (turn: OpenTurn | null) =>
  (open: OpenSnapshots | undefined): readonly [OpenTurn | null, OpenSnapshots | undefined] => {
    const previous = open?.turn ?? null
    return [previous, previous === turn ? open : { ...(open ?? none), turn }]
  }

export const noteWriting = (open: OpenSnapshots | undefined): OpenSnapshots | undefined =>
  open?.turn && !open.turn.hasWritten ? { ...open, turn: { ...open.turn, hasWritten: true } } : open

/** Whether the event shows that the call is over, though its end was never reported, as after a no in a dialog. */
export const isOverAt = (event: SessionEvent, { agent }: OpenCall): boolean =>
  event._tag === "Ended" ||
  (event._tag === "TurnEnded" && agent === null) ||
  (event._tag === "SubagentStopped" && agent === event.agent)
