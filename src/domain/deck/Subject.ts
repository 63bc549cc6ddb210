/** What a rule's pattern is tried on. An approval must cover all of it; an objection need only touch it. */
import type { Request } from "./Request.ts"

export interface Subject {
  readonly whole: string
}

export const of = ({ input }: Request): Subject => ({ whole: JSON.stringify(input) ?? "" })

export const isCovered = (_subject: Subject, _pattern: RegExp): boolean => false

export const isTouched = (_subject: Subject, _pattern: RegExp): boolean => true
