import type { Call } from "./Session.ts"

export type Checked =
  | { readonly _tag: "Refused"; readonly reason: string }
  /** `asksInFull`: the owner will be shown the whole call and asked, so the host's own dialog would add nothing. */
  | { readonly _tag: "Passed"; readonly asksInFull: boolean }

export interface Offer {
  readonly title: string
  readonly hint: string
  readonly choices: ReadonlyArray<{ readonly profile: string; readonly label: string; readonly isCurrent: boolean }>
  /** The label of the button that closes the offer, where there is one. */
  readonly close: string | undefined
}

/** Writes the `/config` row, and gives the host's reason if it will not. */
export type SaveProfile = (profile: string) => Promise<string | undefined>

export interface GuardApi {
  /** Before the host's permission check. */
  readonly check: (call: Call) => Promise<Checked>
  /** After it, just before the call runs. Gives the text that refuses it, or nothing. */
  readonly hold: (call: Call, signal: AbortSignal) => Promise<string | undefined>
  /** The content with placeholders for its tokens, or nothing if it has none. */
  readonly shield: (content: unknown) => Promise<unknown>

  readonly offer: () => Promise<Offer | undefined>
  readonly closeOffer: () => void
  readonly chooseProfile: (profile: string, save: SaveProfile) => Promise<string>
  /** Also brings the buttons back. */
  readonly explainProfile: () => Promise<string>
  readonly labels: () => Promise<{ readonly command: string; readonly profile: string }>
}
