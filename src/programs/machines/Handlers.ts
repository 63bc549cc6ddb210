/** What `serve` does for each operation. It uses the same services as a deck on this machine, with all their checks. */
import * as Effect from "effect/Effect"
import type { Answer } from "../../domain/approvals/Answer.ts"
import type { Outcome } from "../../domain/approvals/Outcome.ts"
import * as RulesFile from "../../domain/approvals/RulesFile.ts"
import * as Json from "../../domain/base/Json.ts"
import * as Operations from "../../domain/machines/Operations.ts"
import type { Reply } from "../../domain/machines/Protocol.ts"
import * as Verdicts from "../../domain/machines/Verdicts.ts"
import { Kind } from "../../domain/sessions/History.ts"
import type { Request } from "../../domain/sessions/Request.ts"
import type { Core } from "../../services/Core.ts"
import type { PaneKeys } from "../../services/PaneKeys.ts"
import { Settings } from "../../services/Settings.ts"
import * as Answering from "../approvals/Answering.ts"
import { Approver } from "../approvals/Approver.ts"
import * as RulesStore from "../approvals/RulesStore.ts"
import { Conversations } from "../sessions/Conversations.ts"
import { History } from "../sessions/History.ts"
import type { SessionError } from "../sessions/SessionError.ts"
import { Sessions } from "../sessions/Sessions.ts"
import { Steering } from "../steering/Steering.ts"
import { Launcher } from "../terminal/Launcher.ts"
import * as CallRecords from "./CallRecords.ts"

export type Served = Core | PaneKeys | Sessions | Approver | Conversations | Steering | Launcher | History

type Handler = (id: string, input: unknown) => Effect.Effect<Reply, never, Served>

const UNSUPPORTED: Effect.Effect<Reply> = Effect.succeed({ _tag: "Unsupported" })

const handle = <Input, Output>(
  operation: Operations.Operation<Input, Output>,
  run: (input: Input) => Effect.Effect<NoInfer<[Output] extends [null] ? void : Output>, SessionError, Served>,
): readonly [string, Handler] => [
  operation.name,
  (id, sent) => {
    const input = Json.as(operation.input, sent)
    if (input === undefined) return UNSUPPORTED
    const work = Effect.match(run(input), {
      onSuccess: (value): Reply => ({ _tag: "Done", value: value ?? null }),
      onFailure: ({ message }): Reply => ({ _tag: "Failed", message }),
    })
    return operation.action === undefined ? work : CallRecords.once(id, work)
  },
]

/** The client only names the request. What it asks, and whether it is watchdeck's own, is read here. */
const answerWith = (deliver: (request: Request, answer: Answer) => Effect.Effect<Outcome, never, Served>) =>
  Effect.fnUntraced(function* ({ session, request, sha256, answer }: Operations.Answering) {
    const { rows } = yield* (yield* Sessions).current
    const pending = rows.find(({ id }) => id === session)?.pending ?? []
    const own = pending.find((each) => each.id === request && each.sha256 === sha256)
    const missing: Outcome = { _tag: pending.length > 0 ? "Changed" : "Gone" }
    return Verdicts.sendOutcome(own === undefined ? missing : yield* deliver(own, answer))
  })

const autoAnswer = handle(
  Operations.autoAnswer,
  Effect.fnUntraced(function* ({ rules, isYolo, requests }) {
    const approver = yield* Approver
    yield* approver.yolo.set(isYolo)
    const list = yield* (yield* Sessions).current
    const rows = list.rows.map((row) => ({ ...row, pending: row.pending.filter(({ id }) => requests.includes(id)) }))
    const both = Verdicts.underOwnRules(RulesFile.parse(rules), yield* RulesStore.load)
    const ruled = yield* approver.autoAnswer({ ...list, rows }, both)
    return ruled.map(({ request, ruling }) => ({ request: request.id, ruling: Verdicts.sendRuling(ruling) }))
  }),
)

export const all: ReadonlyMap<string, Handler> = new Map([
  handle(
    Operations.answer,
    answerWith((request, answer) => Approver.use((it) => it.answer(request, answer))),
  ),
  handle(Operations.answerByScript, answerWith(Answering.byScript)),
  autoAnswer,
  handle(Operations.overview, ({ session }) => Conversations.use((it) => it.overview(session))),
  handle(Operations.page, ({ session, name }) => Conversations.use((it) => it.page(session, name))),
  handle(Operations.diff, ({ session }) => Conversations.use((it) => it.diff(session))),
  handle(Operations.markRead, ({ session }) => Conversations.use((it) => it.markRead(session))),
  handle(Operations.send, ({ session, prompt }) => Steering.use((it) => it.send(session, prompt))),
  handle(Operations.awaitStart, ({ session, prompt }) => Steering.use((it) => it.awaitStart(session, prompt))),
  handle(Operations.awaitReply, ({ session, prompt }) => Steering.use((it) => it.awaitReply(session, prompt))),
  handle(Operations.interrupt, ({ session }) => Steering.use((it) => it.interrupt(session))),
  handle(Operations.handOff, ({ session }) => Steering.use((it) => it.handOff(session))),
  handle(Operations.end, ({ session }) => Steering.use((it) => it.end(session))),
  handle(Operations.previewUndo, ({ session }) => Steering.use((it) => it.previewUndo(session))),
  handle(Operations.undo, ({ session, snapshot }) => Steering.use((it) => it.undo(session, snapshot))),
  handle(Operations.suggest, ({ typed }) => Launcher.use((it) => it.suggest(typed))),
  handle(Operations.start, (task) => Launcher.use((it) => it.start(task))),
  handle(Operations.resume, ({ session }) => Launcher.use((it) => it.resume(session))),
  handle(Operations.dismiss, ({ session }) => Launcher.use((it) => it.dismiss(session))),
  handle(Operations.history, ({ since, most, kinds }) => {
    const known = Kind.literals.filter((kind) => kinds.includes(kind))
    return History.use((it) => it.since(since, most, known))
  }),
])

/** A server can run for days, so each call reads the settings again. */
export const run = (operation: string, id: string, input: unknown): Effect.Effect<Reply, never, Served> =>
  Settings.use(({ reload }) => Effect.andThen(reload, all.get(operation)?.(id, input) ?? UNSUPPORTED))
