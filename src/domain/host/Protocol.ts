/** Decodes what the bridge sends. plugin/protocol.d.ts declares the messages, and these schemas are checked against it. */
import * as Schema from "effect/Schema"
import type * as Wire from "../../../plugin/protocol.d.ts"
import { SessionId } from "../session/Identity.ts"

export type EngineMethod = keyof Wire.EngineMethods
export type EngineParams<Method extends EngineMethod> = Wire.EngineMethods[Method][0]
export type EngineResult<Method extends EngineMethod> = Wire.EngineMethods[Method][1]

export type HostMethod = keyof Wire.HostMethods
export type HostParams<Method extends HostMethod> = Wire.HostMethods[Method][0]
export type HostResult<Method extends HostMethod> = Wire.HostMethods[Method][1]

export type Message = Wire.Message

const { Boolean: Flag, Null, Number: Count, String: Text, Struct, TaggedStruct, Unknown, optionalKey } = Schema

export const Message: Schema.Decoder<Message> = Schema.Union([
  TaggedStruct("Request", { id: optionalKey(Count), method: Text, params: Unknown }),
  TaggedStruct("Reply", { id: Count, result: Unknown }),
  TaggedStruct("Failure", { id: Count, message: Text }),
  TaggedStruct("Cancel", { id: Count }),
])

/** ASCII only, because the host reads the pipe in pieces, and a piece could end inside a character. */
export const encode = (message: Message): string =>
  `${JSON.stringify(message).replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`

const call = Struct({ id: Text, tool: Text, input: optionalKey(Unknown), agent: optionalKey(Text) })
const CallIn = Struct({ call, cwd: Text })

const SessionEvent = Schema.Union([
  TaggedStruct("Started", { source: Text }),
  TaggedStruct("Prompted", { text: Text }),
  TaggedStruct("ToolRefused", { call }),
  TaggedStruct("ToolStarted", { call }),
  TaggedStruct("ToolEnded", { call, isFailure: Flag, result: optionalKey(Unknown) }),
  TaggedStruct("Waiting", { on: Schema.Literals(["permission", "answer"]) }),
  TaggedStruct("Resumed", { isBusy: Flag }),
  TaggedStruct("TurnEnded", { outcome: Schema.Literals(["answered", "interrupted", "failed"]) }),
  TaggedStruct("SubagentStarted", { agent: Text }),
  TaggedStruct("SubagentStopped", { agent: Text }),
  TaggedStruct("Compacting", {}),
  TaggedStruct("Tick", {}),
  TaggedStruct("Ended", { reason: Text }),
])

export const engineParams: { readonly [Method in EngineMethod]: Schema.Decoder<EngineParams<Method>> } = {
  observe: SessionEvent,
  recover: Text,
  context: Struct({ isPrompt: Flag }),
  check: CallIn,
  hold: CallIn,
  mask: Unknown,
  permission: CallIn,
  statusLine: Struct({ columns: Count, theirs: Schema.NullOr(Text) }),
  band: Struct({ columns: Count, hasSurvey: Flag }),
  press: Text,
  command: Struct({ name: Text, args: Text }),
  labels: Null,
  snapshot: Null,
  beacons: Null,
  soBeacons: Null,
  profile: Null,
  soProfile: Null,
  ping: Null,
}

export const isEngineMethod = (name: string): name is EngineMethod => Object.hasOwn(engineParams, name)

const ModelReply = Schema.Union([
  Struct({ isAnswered: Schema.Literal(true), text: Text }),
  Struct({ isAnswered: Schema.Literal(false), reason: Text, status: optionalKey(Schema.NullOr(Count)) }),
])

export const hostResults: { readonly [Method in HostMethod]: Schema.Decoder<HostResult<Method>> } = {
  variables: Schema.Record(Text, Text),
  session: Struct({ id: SessionId, cwd: Text, project: Text, transcript: Text, isIdle: Flag, isAttended: Flag }),
  usage: Struct({
    startedAt: Count,
    context: Struct({
      tokens: optionalKey(Count),
      window: Count,
      breakdown: optionalKey(Struct({ autoCompactThreshold: optionalKey(Count) })),
    }),
    rateLimits: Schema.Array(Struct({ kind: Text, percentUsed: Count, resetsAt: optionalKey(Text) })),
    cost: optionalKey(Struct({ usd: Count })),
    promptCache: optionalKey(Struct({ isWarm: Flag, expiresAt: optionalKey(Count) })),
  }),
  model: Text,
  ask: Struct({ label: Schema.NullOr(Text), deny: Schema.NullOr(Text) }),
  toast: Null,
  redraw: Null,
  saveProfile: Schema.NullOr(Text),
  fork: ModelReply,
  complete: ModelReply,
  draft: Text,
  clear: Schema.NullOr(Text),
  submit: Null,
}
