/** What a PermissionRequest hook tells the host. */
export type Decision =
  | { readonly behavior: "allow"; readonly updatedInput?: Record<string, unknown> }
  | { readonly behavior: "deny"; readonly message: string }

export interface DeckApi {}
