/** The part of `$.session.usage()` that the status line shows. */
export interface Usage {
  readonly startedAt: number
  readonly context: {
    readonly tokens?: number
    readonly window: number
    readonly breakdown?: { readonly rawMaxTokens: number; readonly autoCompactThreshold?: number }
  }
  readonly rateLimits: ReadonlyArray<{
    readonly kind: string
    readonly percentUsed: number
    readonly resetsAt?: string
  }>
  readonly cost?: { readonly usd: number }
  readonly promptCache?: { readonly isWarm: boolean; readonly expiresAt?: number }
}

export interface Meter {
  /** The breakdown names the window at which the host compacts, and takes longer. */
  readonly usage: (withBreakdown: boolean) => Promise<Usage>
  readonly model: () => Promise<string>
}

export interface Warning {
  readonly text: string
  /** `#rrggbb`, or a name such as `red` or `brightRed`. */
  readonly color?: string
}

export interface HudApi {
  /** Leaves word for the model if the hard threshold is passed. */
  readonly beforePrompt: () => Promise<void>
  /** Our rows above `theirs`, the output of the user's status command. */
  readonly statusLine: (columns: number, theirs: string | null) => Promise<string | null>
  readonly band: (columns: number) => Promise<ReadonlyArray<Warning>>
}
