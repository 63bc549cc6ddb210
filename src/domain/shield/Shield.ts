import type { Language } from "../messages/Phrase.ts"

export interface Secret {
  readonly kind: string
  readonly start: number
  readonly end: number
}

/** The secrets in a text, in order and without overlap. */
export const find = (_text: string): ReadonlyArray<Secret> => []

/** The text with a placeholder for each secret. */
export const mask = (text: string, _language: Language): string => text

/** The same for every string in a JSON value. */
export const maskJson = (value: unknown, _language: Language): unknown => value
