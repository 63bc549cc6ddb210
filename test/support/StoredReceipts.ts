import { Effect, Result, Stream } from "effect"
import * as Receipts from "../../src/programs/guard/Receipts.ts"

export const read = Effect.map(Effect.flatMap(Receipts.open, Stream.runCollect), (all) => ({
  receipts: all.filter(Result.isSuccess).map(({ success }) => success),
}))
