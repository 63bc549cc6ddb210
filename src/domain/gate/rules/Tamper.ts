import type { Rule } from "../Rule.ts"

export const rules: ReadonlyArray<Rule> = []
