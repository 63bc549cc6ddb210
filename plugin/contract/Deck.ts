import type { Call } from "./Session.ts"

/** What a PermissionRequest hook tells the host. */
export type Decision =
  | { readonly behavior: "allow"; readonly updatedInput?: Record<string, unknown> }
  | { readonly behavior: "deny"; readonly message: string }

export interface DeckApi {
  /** Waits for an answer from outside while the host's dialog is open. Never rejects. */
  readonly decide: (call: Omit<Call, "id">, signal: AbortSignal) => Promise<Decision | undefined>
}
