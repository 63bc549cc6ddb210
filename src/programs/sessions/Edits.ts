import * as Effect from "effect/Effect"
export const ofPeersSince = (_: number) => Effect.succeed<ReadonlySet<string>>(new Set())
export const ownSince = ofPeersSince
export const exceptSince = (_s: string | null, t: number) => ofPeersSince(t)
export const record = (_p: ReadonlyArray<string>, _at: number) => Effect.void
