import * as Setting from "./Setting.ts"
import * as Value from "./Value.ts"

export const headlessWaitSeconds = Setting.make({
  key: "headlessWaitSeconds",
  about:
    "How long a `-p` run waits for an answer from the deck or from `watchdeck approve` before Claude Code denies the call.",
  value: Value.integer(0, 86_400),
  default: 0,
})

export const all: ReadonlyArray<Setting.Setting<unknown>> = [headlessWaitSeconds]
