/** Everything that one machine can ask of another. Sessions are named by the ids that they have on their own machine. */
import * as Schema from "effect/Schema"
import { Answer } from "../approvals/Answer.ts"
import { Instant, MINUTE } from "../base/Time.ts"
import { SessionId } from "../claude/Identity.ts"
import * as Conversation from "../sessions/Conversation.ts"
import { Report } from "../sessions/History.ts"
import { Delivery, Prompt } from "../steering/Prompt.ts"
import { UndoPreview } from "../steering/UndoPreview.ts"
import { Task } from "../terminal/Task.ts"
import { SentOutcome, SentRuling } from "./Verdicts.ts"

export interface Operation<Input, Output> {
  readonly name: string
  readonly input: Schema.Decoder<Input>
  readonly output: Schema.Decoder<Output>
  /** Set if it must not happen twice, to what messages call it. Such a call is recorded where it runs. */
  readonly action: string | undefined
  /** It is sent again after a broken connection. An action never is. */
  readonly isRepeated: boolean
  readonly timeoutMs: number
}

type Traits = Partial<Pick<Operation<unknown, unknown>, "action" | "isRepeated" | "timeoutMs">>

const operation = <Input, Output>(
  name: string,
  input: Schema.Decoder<Input>,
  output: Schema.Decoder<Output>,
  { action, isRepeated = action === undefined, timeoutMs = MINUTE }: Traits = {},
): Operation<Input, Output> => ({ name, input, output, action, isRepeated, timeoutMs })

// To destructure the namespace would put all of it in the bundle.
const [List, Text, Struct, Nothing] = [Schema.Array, Schema.String, Schema.Struct, Schema.Null]
const session = SessionId
const Session = Struct({ session })
/** The server answers its own copy of the request, and only if that has this digest. */
const Answering = Struct({ session, request: Text, sha256: Text, answer: Answer })
export type Answering = typeof Answering.Type

const LONG = 10 * MINUTE

export const answer = operation("answer", Answering, SentOutcome, { action: "answer" })
export const answerByScript = operation("answerByScript", Answering, SentOutcome, { action: "answer" })
export const autoAnswer = operation(
  "autoAnswer",
  Struct({ rules: Text, isYolo: Schema.Boolean, requests: List(Text) }),
  List(Struct({ request: Text, ruling: SentRuling })),
  // By the time the link is back, YOLO may have been switched off.
  { isRepeated: false },
)

export const overview = operation("overview", Session, Conversation.Overview)
export const page = operation("page", Struct({ session, name: Text }), Conversation.Page)
export const diff = operation("diff", Session, List(Conversation.FileDiff))
export const markRead = operation("markRead", Session, Nothing)

export const send = operation("send", Struct({ session, prompt: Prompt }), Delivery, { action: "prompt" })
export const awaitStart = operation("awaitStart", Struct({ session, prompt: Prompt.fields.id }), Schema.NullOr(Text), {
  timeoutMs: Infinity,
})
export const awaitReply = operation("awaitReply", Struct({ session, prompt: Prompt.fields.id }), Text, {
  timeoutMs: Infinity,
})
export const interrupt = operation("interrupt", Session, Nothing, { action: "interruption" })
export const handOff = operation("handOff", Session, Nothing, { action: "handoff" })
export const end = operation("end", Session, Nothing, { action: "request to end" })
export const previewUndo = operation("previewUndo", Session, UndoPreview)
export const undo = operation("undo", Struct({ session, snapshot: Text }), Text, { action: "undo", timeoutMs: LONG })

export const suggest = operation("suggest", Struct({ typed: Text }), List(Text))
export const start = operation("start", Task, Text, { action: "request to start" })
export const resume = operation("resume", Session, Text, { action: "request to resume", timeoutMs: LONG })
export const dismiss = operation("dismiss", Session, Nothing, { action: "dismissal" })

/** The client names the kinds of event, so that it gets none that it does not know. */
export const history = operation("history", Struct({ since: Instant, most: Schema.Int, kinds: List(Text) }), Report)
