import type * as Setting from "./Setting.ts"

export const all: ReadonlyArray<Setting.Setting<unknown>> = []
