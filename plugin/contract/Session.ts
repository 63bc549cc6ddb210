export interface Call {
  /** The host's `tool_use_id`. */
  readonly id: string
  readonly tool: string
  readonly input: unknown
  /** Set when a subagent makes the call. */
  readonly agent: string | undefined
}

export type SessionEvent =
  /** `source` is `startup`, `resume`, `clear`, `compact` or `fork`. Fires once for each, on either driver. */
  | { readonly _tag: "Started"; readonly source: string }
  | { readonly _tag: "Prompted"; readonly text: string }
  /** The mod only: the host's permission dialog was answered with a no. */
  | { readonly _tag: "ToolRefused"; readonly call: Call }
  /** The mod reports this once the call is allowed; a classic hook must report it before the dialog. */
  | { readonly _tag: "ToolStarted"; readonly call: Call }
  | { readonly _tag: "ToolEnded"; readonly call: Call; readonly isFailure: boolean; readonly result: unknown }
  | { readonly _tag: "Waiting"; readonly on: "permission" | "answer" }
  | { readonly _tag: "Resumed"; readonly isBusy: boolean }
  | { readonly _tag: "TurnEnded"; readonly outcome: "answered" | "interrupted" | "failed" }
  | { readonly _tag: "SubagentStarted"; readonly agent: string }
  | { readonly _tag: "SubagentStopped"; readonly agent: string }
  | { readonly _tag: "Compacting" }
  /** The mod only: every few seconds, and in a terminal at its start too. */
  | { readonly _tag: "Tick" }
  | { readonly _tag: "Ended"; readonly reason: string }

export interface SessionApi {
  /** Starts the heartbeat. Safe to call again. */
  readonly begin: (isInteractive: boolean) => Promise<void>
  /** Settles when every feature has seen the event. Never rejects. */
  readonly observe: (event: SessionEvent) => Promise<void>
  /** The same, for hooks that must not wait: the events are handled in order, shortly after. */
  readonly note: (event: SessionEvent) => void
  /** What the model has not been told yet. */
  readonly takeContext: () => Promise<ReadonlyArray<string>>
}
