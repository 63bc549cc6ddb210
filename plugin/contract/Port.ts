/** The part of the host's `$` that the core uses. `$` itself may not enter a bundle, so these are closures over it. */
import type { CarryHost } from "./Carry.ts"
import type { Meter } from "./Hud.ts"

export interface Entry {
  readonly kind: "file" | "dir" | "other"
  readonly size: number
  readonly mtimeMs: number
  readonly isLink: boolean
}

export interface Question {
  /** At most 12 characters. */
  readonly header: string
  readonly question: string
  /** The first one is preselected. */
  readonly options: ReadonlyArray<{ readonly label: string; readonly description: string }>
}

export interface Port {
  readonly pluginRoot: string
  readonly variables: () => Promise<Readonly<Record<string, string | undefined>>>
  readonly info: () => Promise<{ readonly transcriptPath: string; readonly platform?: string }>
  readonly sessionId: () => Promise<string>
  readonly cwd: () => Promise<string>
  readonly project: () => Promise<string>
  readonly surfaces: () => Promise<ReadonlyArray<string>>

  readonly read: (path: string) => Promise<string>
  readonly readBase64: (path: string, offset: number, length: number) => Promise<string>
  readonly stat: (
    path: string,
    resolve: boolean,
  ) => Promise<Entry & { readonly realPath?: string; readonly version?: number }>
  readonly list: (path: string) => Promise<ReadonlyArray<Entry & { readonly name: string }>>
  /** Writes only if the file is at that version; 0 means that it does not exist. */
  readonly write: (path: string, text: string, ifVersion: number) => Promise<{ readonly isSet: boolean }>
  readonly rename: (from: string, to: string) => Promise<void>
  readonly remove: (path: string) => Promise<void>
  readonly run: (
    argv: ReadonlyArray<string>,
    init: { cwd?: string; env?: Record<string, string>; stdin?: string; timeoutMs?: number },
  ) => Promise<{
    readonly exitCode: number
    readonly stdout: string
    readonly stderr: string
    readonly isStdoutTruncated: boolean
  }>

  /** The label picked, or nothing if the dialog was dismissed. Rejects if it could not open. */
  readonly ask: (question: Question, signal: AbortSignal) => Promise<string | undefined>
  readonly toast: (text: string) => void
  readonly redraw: () => void
  /** Runs `work` outside any hook, so that Esc does not abort it and it spends no hook's time. */
  readonly after: (ms: number, work: () => void) => void

  readonly meter: Meter
  readonly carry: CarryHost
}
