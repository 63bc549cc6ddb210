/** Decodes what the bridge sends. bridge/protocol.d.ts declares the messages, and these schemas are checked against it. */
import * as Schema from "effect/Schema"
import type * as Wire from "../../bridge/protocol.d.ts"
import { SessionId } from "./Identity.ts"

export type EngineMethod = keyof Wire.EngineMethods
export type EngineParams<Method extends EngineMethod> = Wire.EngineMethods[Method][0]
export type EngineResult<Method extends EngineMethod> = Wire.EngineMethods[Method][1]

export type HostMethod = keyof Wire.HostMethods
export type HostParams<Method extends HostMethod> = Wire.HostMethods[Method][0]
export type HostResult<Method extends HostMethod> = Wire.HostMethods[Method][1]

export type Message = Wire.Message

export const Message: Schema.Decoder<Message> = Schema.Union([
  Schema.TaggedStruct("Request", {
    id: Schema.optionalKey(Schema.Number),
    method: Schema.String,
    params: Schema.Unknown,
  }),
  Schema.TaggedStruct("Reply", { id: Schema.Number, result: Schema.Unknown }),
  Schema.TaggedStruct("Failure", { id: Schema.Number, message: Schema.String }),
  Schema.TaggedStruct("Cancel", { id: Schema.Number }),
])

/** ASCII only, because the host reads the pipe in pieces, and a piece could end inside a character. */
export const encode = (message: Message): string =>
  `${JSON.stringify(message).replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`

const call = Schema.Struct({
  id: Schema.String,
  tool: Schema.String,
  input: Schema.optionalKey(Schema.Unknown),
  agent: Schema.optionalKey(Schema.String),
})
const CallIn = Schema.Struct({ call, cwd: Schema.String })

const SessionEvent = Schema.Union([
  Schema.TaggedStruct("Started", { source: Schema.String }),
  Schema.TaggedStruct("Prompted", { text: Schema.String, origin: Schema.optionalKey(Schema.String) }),
  Schema.TaggedStruct("Queued", { text: Schema.String, origin: Schema.String }),
  Schema.TaggedStruct("ToolRefused", { call }),
  Schema.TaggedStruct("ToolStarted", { call }),
  Schema.TaggedStruct("ToolEnded", { call, isFailure: Schema.Boolean, result: Schema.optionalKey(Schema.Unknown) }),
  Schema.TaggedStruct("Waiting", { on: Schema.Literals(["permission", "answer"]) }),
  Schema.TaggedStruct("Resumed", { isBusy: Schema.Boolean }),
  Schema.TaggedStruct("TurnEnded", {
    outcome: Schema.Literals(["answered", "interrupted", "failed"]),
    reply: Schema.optionalKey(Schema.String),
    failure: Schema.optionalKey(Schema.String),
    costUsd: Schema.optionalKey(Schema.Number),
  }),
  Schema.TaggedStruct("SubagentStarted", { agent: Schema.String }),
  Schema.TaggedStruct("SubagentStopped", { agent: Schema.String }),
  Schema.TaggedStruct("Compacting", {}),
  Schema.TaggedStruct("Tick", {}),
  Schema.TaggedStruct("Ended", { reason: Schema.String }),
])

const Variables = Schema.Record(Schema.String, Schema.String)

const SessionFacts = Schema.Struct({
  id: SessionId,
  cwd: Schema.String,
  project: Schema.String,
  transcript: Schema.String,
  isIdle: Schema.Boolean,
  isAttended: Schema.Boolean,
})

export const engineParams: { readonly [Method in EngineMethod]: Schema.Decoder<EngineParams<Method>> } = {
  observe: SessionEvent,
  recover: Schema.String,
  context: Schema.Struct({ isPrompt: Schema.Boolean }),
  check: CallIn,
  hold: CallIn,
  mask: Schema.Unknown,
  isClean: Schema.String,
  mayAttach: Schema.String,
  permission: Schema.Struct({ ...CallIn.fields, suggestions: Schema.optionalKey(Schema.Unknown) }),
  statusLine: Schema.Struct({ columns: Schema.Number, theirs: Schema.NullOr(Schema.String) }),
  band: Schema.Struct({ columns: Schema.Number, hasSurvey: Schema.Boolean }),
  press: Schema.String,
  command: Schema.Struct({ name: Schema.String, args: Schema.String }),
  profileName: Schema.Null,
  snapshot: Schema.Null,
  beacons: Schema.Null,
  soBeacons: Schema.Null,
  profile: Schema.Null,
  soProfile: Schema.Null,
  ping: Schema.Null,
  introduce: Schema.Struct({ variables: Variables, session: SessionFacts }),
}

export const isEngineMethod = (name: string): name is EngineMethod => Object.hasOwn(engineParams, name)

const ModelReply = Schema.Union([
  Schema.Struct({ isAnswered: Schema.Literal(true), text: Schema.String }),
  Schema.Struct({
    isAnswered: Schema.Literal(false),
    reason: Schema.String,
    status: Schema.optionalKey(Schema.NullOr(Schema.Number)),
  }),
])

export const hostResults: { readonly [Method in HostMethod]: Schema.Decoder<HostResult<Method>> } = {
  variables: Variables,
  session: SessionFacts,
  usage: Schema.Struct({
    startedAt: Schema.Number,
    context: Schema.Struct({
      tokens: Schema.optionalKey(Schema.Number),
      window: Schema.Number,
      breakdown: Schema.optionalKey(Schema.Struct({ autoCompactThreshold: Schema.optionalKey(Schema.Number) })),
    }),
    rateLimits: Schema.Array(
      Schema.Struct({ kind: Schema.String, percentUsed: Schema.Number, resetsAt: Schema.optionalKey(Schema.String) }),
    ),
    cost: Schema.optionalKey(Schema.Struct({ usd: Schema.Number })),
    promptCache: Schema.optionalKey(
      Schema.Struct({ isWarm: Schema.Boolean, expiresAt: Schema.optionalKey(Schema.Number) }),
    ),
  }),
  model: Schema.String,
  ask: Schema.Struct({ label: Schema.NullOr(Schema.String), deny: Schema.NullOr(Schema.String) }),
  toast: Schema.Null,
  redraw: Schema.Null,
  fork: ModelReply,
  complete: ModelReply,
  draft: Schema.String,
  clear: Schema.NullOr(Schema.String),
  submit: Schema.Null,
  exitNote: Schema.Null,
  turn: Schema.suspend(() => Schema.Struct({ load: Schema.String, isRunning: Schema.Boolean, isFree: Schema.Boolean })),
  prompt: Schema.suspend(() =>
    Schema.Union([
      Schema.Struct({ _tag: Schema.Literals(["Entered", "Busy", "Forgotten"]) }),
      Schema.TaggedStruct("Dropped", { reason: Schema.String }),
    ]),
  ),
  ending: Schema.suspend(() => Schema.NullOr(SessionEvent.pipe(Schema.refine((event) => event._tag === "TurnEnded")))),
  tell: Schema.NullOr(Schema.String),
  abort: Schema.Null,
  exit: Schema.Null,
}

/** What happens in a session. The bridge and the classic hooks both translate the host's events into these. */
export type { Call, SessionEvent } from "../../bridge/protocol.d.ts"
