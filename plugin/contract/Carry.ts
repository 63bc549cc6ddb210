export type ModelReply =
  | { readonly isAnswered: true; readonly text: string }
  | { readonly isAnswered: false; readonly reason: string; readonly status?: number | null }

/** The host calls that only handoffs need. */
export interface CarryHost {
  readonly fork: (prompt: string, signal: AbortSignal) => Promise<ModelReply>
  readonly complete: (model: string, prompt: string, signal: AbortSignal) => Promise<ModelReply>
  readonly isIdle: () => Promise<boolean>
  /** What the user has typed and not sent. */
  readonly draft: () => Promise<string>
  /** Begins a fresh conversation, as `/clear` does. Gives the reason if a hook refused. */
  readonly clear: () => Promise<string | undefined>
  readonly submit: (text: string) => Promise<unknown>
}

export interface Countdown {
  readonly line: string
  readonly cancelLabel: string
}

export interface CarryApi {
  /** Each gives what to tell the user. */
  readonly handoff: (focus: string, signal: AbortSignal) => Promise<string>
  readonly bypass: (args: string) => Promise<string>
  readonly countdown: () => Countdown | undefined
  readonly cancel: () => Promise<void>
}
