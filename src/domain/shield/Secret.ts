/** Where a secret lies in a text. */
export interface Secret {
  readonly kind: string
  readonly start: number
  readonly end: number
}
