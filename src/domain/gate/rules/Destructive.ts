import { rules as files } from "./DestructiveFiles.ts"
import { rules as data } from "./DestructiveData.ts"
import { rules as hosted } from "./DestructiveHosted.ts"
import type { Rule } from "../Rule.ts"

export const rules: ReadonlyArray<Rule> = [...files, ...data, ...hosted]
