import * as Setting from "./Setting.ts"
import * as Value from "./Value.ts"

export const autoSync = Setting.make({
  key: "memoryAutoSync",
  about: "After `watchdeck memory init`, the end of a turn starts a sync, at most every 10 minutes.",
  value: Value.flag,
  default: true,
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [autoSync]
