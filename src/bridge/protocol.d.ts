/** The messages between the bridge and the engine, one JSON object per line. Both sides are checked against these types. */
import type { SoBeacon, WatchdeckBeacon, WatchdeckSnapshot } from "../../plugin/api.d.ts"

export interface Call {
  /** The host's `tool_use_id`. */
  readonly id: string
  readonly tool: string
  readonly input?: unknown
  /** Set when a subagent makes the call. */
  readonly agent?: string | undefined
}

export type SessionEvent =
  /** `source` is `startup`, `resume`, `clear`, `compact` or `fork`. */
  | { readonly _tag: "Started"; readonly source: string }
  /** `origin` is the host's word for who gave the prompt, such as `composer`. Only the mod reports it. */
  | { readonly _tag: "Prompted"; readonly text: string; readonly origin?: string | undefined }
  /** Only the mod reports this: a prompt was given during a turn. It may join that turn, and then starts none. */
  | { readonly _tag: "Queued"; readonly text: string; readonly origin: string }
  /** Only the mod reports this: the host's permission dialog was answered with a no. */
  | { readonly _tag: "ToolRefused"; readonly call: Call }
  /** The mod reports this once the call is allowed. A classic hook must report it before the dialog. */
  | { readonly _tag: "ToolStarted"; readonly call: Call }
  | { readonly _tag: "ToolEnded"; readonly call: Call; readonly isFailure: boolean; readonly result?: unknown }
  | { readonly _tag: "Waiting"; readonly on: "permission" | "answer" }
  | { readonly _tag: "Resumed"; readonly isBusy: boolean }
  | {
      readonly _tag: "TurnEnded"
      readonly outcome: "answered" | "interrupted" | "failed"
      /** The model's last text of the turn, whole and not masked. It is absent or empty if there is none. */
      readonly reply?: string | undefined
      /** Why the turn failed, in the host's words and not masked. */
      readonly failure?: string | undefined
      /** The subagents that go on working. Only a classic hook reports them, since it can miss a start or a stop. */
      readonly subagents?: ReadonlyArray<string> | undefined
      /** Only in a `-p` run with the mod, which may have exited before the engine could ask. */
      readonly costUsd?: number | undefined
    }
  | { readonly _tag: "SubagentStarted"; readonly agent: string }
  | { readonly _tag: "SubagentStopped"; readonly agent: string }
  | { readonly _tag: "Compacting" }
  /** The engine raises this every two seconds. */
  | { readonly _tag: "Tick" }
  | { readonly _tag: "Ended"; readonly reason: string }

export type TurnEnded = Extract<SessionEvent, { readonly _tag: "TurnEnded" }>

/** What became of a prompt. `Busy`: the host has not seen it. `Forgotten`: it was offered to an earlier load of the mod. */
export type Entry =
  | { readonly _tag: "Entered" }
  | { readonly _tag: "Busy" }
  | { readonly _tag: "Forgotten" }
  | { readonly _tag: "Dropped"; readonly reason: string }

export interface Question {
  /** At most 12 characters. */
  readonly header: string
  readonly question: string
  /** The first one is preselected. */
  readonly options: ReadonlyArray<{ readonly label: string; readonly description: string }>
}

export interface Button {
  readonly key: string
  readonly label: string
  readonly hotkey?: string
  readonly autoFocus?: true
  readonly plain?: true
  readonly variant?: "primary" | "secondary"
}

/** One row above the prompt: a text, then any buttons, then a dim hint. */
export interface Row {
  readonly text: string
  readonly color?: string
  readonly bold?: true
  readonly buttons?: ReadonlyArray<Button>
  readonly hint?: string
}

export interface Usage {
  readonly startedAt: number
  readonly context: {
    readonly tokens?: number
    readonly window: number
    readonly breakdown?: { readonly autoCompactThreshold?: number }
  }
  readonly rateLimits: ReadonlyArray<{
    readonly kind: string
    readonly percentUsed: number
    readonly resetsAt?: string
  }>
  readonly cost?: { readonly usd: number }
  readonly promptCache?: { readonly isWarm: boolean; readonly expiresAt?: number }
}

export type Refuse = { readonly _tag: "Refuse"; readonly reason: string }

export type Checked =
  | Refuse
  /**
   * With `asksInFull`, the owner will be shown the whole call and asked, so the host's own dialog would add nothing.
   * For `clearedMs`, the unchanged call may run without a `Hold` request.
   */
  | { readonly _tag: "Continue"; readonly asksInFull: boolean; readonly clearedMs: number }

export type Decision = Refuse | { readonly _tag: "Run" }

export type PermissionUpdate = {
  readonly destination: "session" | "localSettings" | "projectSettings" | "userSettings"
} & (
  | {
      readonly type: "addRules"
      readonly behavior: "allow"
      readonly rules: ReadonlyArray<{ readonly toolName: string; readonly ruleContent?: string }>
    }
  | { readonly type: "addDirectories"; readonly directories: ReadonlyArray<string> }
  | { readonly type: "setMode"; readonly mode: "acceptEdits" | "default" }
)

export type PermissionDecision =
  | {
      readonly behavior: "allow"
      readonly updatedInput?: Record<string, unknown>
      readonly updatedPermissions?: ReadonlyArray<PermissionUpdate>
    }
  | { readonly behavior: "deny"; readonly message: string }

type ModelReply =
  | { readonly isAnswered: true; readonly text: string }
  | { readonly isAnswered: false; readonly reason: string; readonly status?: number | null }

/** What the owner reads after a slash command or a button. */
export interface Response {
  readonly text: string
  /**
   * A profile to save as the row in `/config` first. That reloads the mod and ends the engine, so the bridge does it.
   * If the host refuses, the owner reads `refusal` instead, with the host's reason in place of `%s`.
   */
  readonly save?: { readonly profile: string; readonly refusal: string }
}

/** What the bridge asks of the engine: each method's parameters and result. */
export interface EngineMethods {
  /** Resolves when every feature has seen the event. */
  observe: [SessionEvent, null]
  /** Tells a new engine why the one before it ended. */
  recover: [string, null]
  /** What the model has not been told yet. */
  context: [{ isPrompt: boolean }, ReadonlyArray<string>]
  /** Before the host's permission check. */
  check: [{ call: Call; cwd: string }, Checked]
  /** After that check, just before the call runs. */
  hold: [{ call: Call; cwd: string }, Decision]
  /** The content with placeholders for its secrets, or null if it has none. */
  mask: [unknown, unknown]
  /** Whether `mask` would leave a result with this text alone. It changes and reports nothing. */
  isClean: [string, boolean]
  /** Whether the file at this path may reach the model without being masked. */
  mayAttach: [string, boolean]
  /** Waits for an answer from outside while the host's dialog is open. */
  permission: [{ call: Call; cwd: string; suggestions?: unknown }, PermissionDecision | null]
  statusLine: [{ columns: number; theirs: string | null }, string | null]
  /** Rows above and below those of other mods. A question hides theirs. */
  band: [
    { columns: number; hasSurvey: boolean },
    { above: ReadonlyArray<Row>; below: ReadonlyArray<Row>; isQuestion: boolean },
  ]
  /** The key of a button. */
  press: [string, Response | null]
  command: [{ name: string; args: string }, Response]
  /** In the user's language. */
  profileName: [null, string]
  snapshot: [null, WatchdeckSnapshot]
  beacons: [null, ReadonlyArray<WatchdeckBeacon>]
  soBeacons: [null, ReadonlyArray<SoBeacon>]
  profile: [null, "relaxed" | "balanced" | "strict"]
  soProfile: [null, string]
  ping: [null, null]
  /** Sent first, so that the engine need not ask for `variables` and `session`. */
  introduce: [{ variables: Readonly<Record<string, string>>; session: SessionFacts }, null]
}

export interface SessionFacts {
  readonly id: string
  readonly cwd: string
  readonly project: string
  readonly transcript: string
  readonly isIdle: boolean
  readonly isAttended: boolean
}

/** What the engine asks of the bridge, because only the host can do it. */
export interface HostMethods {
  /** The variables that a command hook would get, such as `CLAUDE_PID`. */
  variables: [null, Readonly<Record<string, string>>]
  session: [null, SessionFacts]
  /** The breakdown names the window at which the host compacts, and takes longer. */
  usage: [{ withBreakdown: boolean }, Usage]
  model: [null, string]
  /** The label picked, or the host's reason for giving none. */
  ask: [Question, { label: string | null; deny: string | null }]
  toast: [string, null]
  redraw: [null, null]
  fork: [string, ModelReply]
  complete: [{ model: string; prompt: string }, ModelReply]
  /** What the user has typed and not sent. */
  draft: [null, string]
  /** Begins a fresh conversation, as `/clear` does, and gives the reason if a hook refused. */
  clear: [null, string | null]
  submit: [string, null]
  /** `load` differs each time the mod is loaded. With `isFree`, a prompt would begin a turn. */
  turn: [null, { load: string; isRunning: boolean; isFree: boolean }]
  /** Submits the owner's prompt to that conversation only, and the same `id` only once. It `joins` the running turn. */
  prompt: [{ id: string; load: string; session: string; text: string; joins: boolean }, Entry]
  /** Waits for the end of the turn that took the prompt with this id. Null if this load of the mod does not know it. */
  ending: [string, TurnEnded | null]
  /** Adds context for the model to the conversation, and gives the reason if a hook refused. */
  tell: [string, string | null]
  /** Stops the running turn, if there is one. */
  abort: [null, null]
  /** Runs `/exit`. */
  exit: [null, null]
  /** A file to write when the owner ends the session. Claude Code has ended the engine by then. */
  exitNote: [{ path: string; text: string }, null]
}

/** Each side numbers its own requests. One without an `id` gets no reply. */
export type Message =
  | {
      readonly _tag: "Request"
      readonly id?: number
      readonly method: string
      readonly params: unknown
      /** The id of the bridge's request that this one serves. */
      readonly within?: number
    }
  | { readonly _tag: "Reply"; readonly id: number; readonly result: unknown }
  | { readonly _tag: "Failure"; readonly id: number; readonly message: string }
  | { readonly _tag: "Cancel"; readonly id: number }
