/** The services about sessions, over this machine and all the others. Each call goes where its session's address says. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import type { Answer } from "../../domain/approvals/Answer.ts"
import * as Outcome from "../../domain/approvals/Outcome.ts"
import * as Text from "../../domain/base/Text.ts"
import * as Machine from "../../domain/machines/Machine.ts"
import * as Operations from "../../domain/machines/Operations.ts"
import * as Problem from "../../domain/machines/Problem.ts"
import * as Remote from "../../domain/machines/Remote.ts"
import * as Ssh from "../../domain/machines/Ssh.ts"
import * as Verdicts from "../../domain/machines/Verdicts.ts"
import * as Address from "../../domain/sessions/Address.ts"
import type { Request } from "../../domain/sessions/Request.ts"
import type { Row, SessionList } from "../../domain/sessions/SessionList.ts"
import * as Answering from "../approvals/Answering.ts"
import { Approver } from "../approvals/Approver.ts"
import { Conversations } from "../sessions/Conversations.ts"
import { History } from "../sessions/History.ts"
import { SessionError } from "../sessions/SessionError.ts"
import { Sessions } from "../sessions/Sessions.ts"
import { Steering } from "../steering/Steering.ts"
import * as Jump from "../terminal/Jump.ts"
import { Launcher } from "../terminal/Launcher.ts"
import * as TerminalCommand from "../terminal/TerminalCommand.ts"
import * as Here from "./Here.ts"
import * as Machines from "./Machines.ts"
import * as RemoteHistory from "./RemoteHistory.ts"
import * as RemoteRules from "./RemoteRules.ts"
import * as RemoteSessions from "./RemoteSessions.ts"

type Links = Machines.Machines["Service"]
type Result<A> = Effect.Effect<A, SessionError>

const MAX_SUGGESTIONS = 50

const call = <Input, Output>(
  machines: Links,
  machine: string,
  operation: Operations.Operation<Input, Output>,
  input: Input,
): Result<Output> =>
  Effect.mapBoth(
    machines.call(machine, operation, () => input),
    {
      onSuccess: ({ output }) => output,
      onFailure: ({ message, isUncertain = false }) => new SessionError({ message, isUncertain }),
    },
  )

/** Runs `here` for a session of this machine, and otherwise the operation on the session's own machine. */
const router =
  (machines: Links) =>
  <Input, Output, A>(
    address: string,
    here: () => Result<A>,
    operation: Operations.Operation<Input, Output>,
    input: (session: string) => NoInfer<Input>,
    receive: (output: Output, machine: string) => A,
  ): Result<A> => {
    const machine = Address.machine(address)
    if (machine === undefined) return here()
    return Effect.map(call(machines, machine, operation, input(Address.id(address))), (output) =>
      receive(output, machine),
    )
  }

const sessionOnly = (session: string): { readonly session: string } => ({ session })

/** For a result that has no text, or whose texts every reader makes safe before it draws them. */
const asItIs = <A>(output: A): A => output
const nothing = (): void => {}
const place = (opened: string, machine: string): string => `${Problem.quote(opened)} on ${machine}`

const answerThere = (
  machines: Links,
  machine: string,
  operation: typeof Operations.answer,
  { session, id, sha256 }: Request,
  answer: Answer,
): Effect.Effect<Outcome.Outcome> => {
  const input = { session: Address.id(session), request: id, sha256, answer }
  return Effect.match(
    machines.call(
      machine,
      operation,
      () => input,
      ({ _tag }) => _tag === "Delivered",
    ),
    {
      onSuccess: ({ output, offsetMs }) => Verdicts.receiveOutcome(output, offsetMs),
      onFailure: ({ message: why, isUncertain }) => ({ _tag: isUncertain ? "Uncertain" : "NotApplied", why }) as const,
    },
  )
}

const approver = (here: Approver["Service"], machines: Links, rules: RemoteRules.RemoteRules): Approver["Service"] => ({
  ...here,
  answer: (request, answer) => {
    const machine = Address.machine(request.session)
    return machine === undefined
      ? here.answer(request, answer)
      : answerThere(machines, machine, Operations.answer, request, answer)
  },
  autoAnswer: (list) =>
    Effect.all([here.autoAnswer(Remote.on(list)), Effect.flatMap(here.yolo.isOn, (isOn) => rules(list, isOn))], {
      concurrency: 2,
    }).pipe(Effect.map((rulings) => rulings.flat())),
})

const conversations = (here: Conversations["Service"], machines: Links): Conversations["Service"] => {
  const route = router(machines)
  return {
    overview: (id) => route(id, () => here.overview(id), Operations.overview, sessionOnly, asItIs),
    page: (id, name) =>
      route(
        id,
        () => here.page(id, name),
        Operations.page,
        (session) => ({ session, name }),
        asItIs,
      ),
    diff: (id) => route(id, () => here.diff(id), Operations.diff, sessionOnly, Remote.diffs),
    markRead: (id) => route(id, () => here.markRead(id), Operations.markRead, sessionOnly, nothing),
  }
}

const steering = (here: Steering["Service"], machines: Links): Steering["Service"] => {
  const route = router(machines)
  return {
    send: (id, prompt) =>
      route(
        id,
        () => here.send(id, prompt),
        Operations.send,
        (session) => ({ session, prompt }),
        asItIs,
      ),
    awaitStart: (id, prompt) =>
      route(
        id,
        () => here.awaitStart(id, prompt),
        Operations.awaitStart,
        (session) => ({ session, prompt }),
        asItIs,
      ),
    awaitReply: (id, prompt) =>
      route(
        id,
        () => here.awaitReply(id, prompt),
        Operations.awaitReply,
        (session) => ({ session, prompt }),
        asItIs,
      ),
    interrupt: (id) => route(id, () => here.interrupt(id), Operations.interrupt, sessionOnly, nothing),
    handOff: (id) => route(id, () => here.handOff(id), Operations.handOff, sessionOnly, nothing),
    end: (id) => route(id, () => here.end(id), Operations.end, sessionOnly, nothing),
    previewUndo: (id) => route(id, () => here.previewUndo(id), Operations.previewUndo, sessionOnly, Remote.undoPreview),
    undo: (id, snapshot) =>
      route(
        id,
        () => here.undo(id, snapshot),
        Operations.undo,
        (session) => ({ session, snapshot }),
        Remote.undoReport,
      ),
  }
}

const launcher = (here: Launcher["Service"], machines: Links): Launcher["Service"] => {
  const route = router(machines)
  return {
    suggest: Effect.fnUntraced(function* (typed) {
      const all = yield* machines.configured
      const named = Machine.ofFolder(typed, all)
      if (named === undefined) {
        const prefixes = all.map(({ name }) => `${name}:`).filter((prefix) => prefix.startsWith(typed))
        return [...(yield* here.suggest(typed)), ...prefixes]
      }
      const folders = yield* call(machines, named.machine, Operations.suggest, { typed: named.folder })
      return folders.slice(0, MAX_SUGGESTIONS).map((folder) => `${named.machine}:${Text.plain(folder)}`)
    }),
    start: Effect.fnUntraced(function* (task) {
      const named = Machine.ofFolder(task.folder, yield* machines.configured)
      if (named === undefined) return yield* here.start(task)
      const there = { ...task, folder: named.folder || "~" }
      return place(yield* call(machines, named.machine, Operations.start, there), named.machine)
    }),
    resume: (id) => route(id, () => here.resume(id), Operations.resume, sessionOnly, place),
    dismiss: (id) => route(id, () => here.dismiss(id), Operations.dismiss, sessionOnly, nothing),
  }
}

/** It asks only the machines that are connected, so that it does not wait for those that are away. */
const history = (here: History["Service"], machines: Links): History["Service"] => {
  const connected = Effect.sync(() => machines.started().filter(({ view }) => view().link.state === "connected"))
  return RemoteHistory.beside(here, machines, connected, Effect.logInfo)
}

const routed = Effect.gen(function* () {
  const machines = yield* Machines.Machines
  return Context.make(Sessions, RemoteSessions.beside(yield* Sessions, machines)).pipe(
    Context.add(Approver, approver(yield* Approver, machines, yield* RemoteRules.make)),
    Context.add(Conversations, conversations(yield* Conversations, machines)),
    Context.add(Steering, steering(yield* Steering, machines)),
    Context.add(Launcher, launcher(yield* Launcher, machines)),
    Context.add(History, history(yield* History, machines)),
  )
})

/** Puts the other machines beside whichever services it is given for this one. */
export const over = Layer.provideMerge(Layer.effectContext(routed), Machines.layer)

/** It needs this machine's `Sessions`. No ssh is started until `changes` is read or a call names another machine. */
export const layer = Layer.provide(over, Here.layer)

/** A script cannot say yes to watchdeck's own questions. The machine that runs the call checks that again. */
export const answerByScript = Effect.fnUntraced(function* (request: Request, answer: Answer) {
  const machine = Address.machine(request.session)
  if (machine === undefined) return yield* Answering.byScript(request, answer)
  if (request.hold !== null && answer._tag !== "Deny") return Outcome.refused("needs-a-person")
  return yield* answerThere(yield* Machines.Machines, machine, Operations.answerByScript, request, answer)
})

/** For a session on another machine, it gives the command that attaches to it. That machine finds the pane. */
export const jump = Effect.fnUntraced(function* (row: Row, list: SessionList) {
  const name = Address.machine(row.id)
  if (name === undefined) return yield* Jump.toSession(row, Remote.on(list))
  if (row.status === "lost")
    return yield* TerminalCommand.fail("unsupported", `it is lost, and \`watchdeck resume ${row.id}\` reopens it`)
  if (row.staleSince !== undefined) return yield* TerminalCommand.fail("unsupported", `${name} is not connected`)
  const machine = (yield* (yield* Machines.Machines).configured).find((each) => each.name === name)
  const attach = machine && Ssh.jump(machine, Address.id(row.id))
  if (attach === undefined) return yield* TerminalCommand.fail("unsupported", `it cannot be named to ${name}`)
  return { _tag: "Detached", attach } satisfies Jump.Arrival
})

/** Sentences for the deck that say what became of an answer or a prompt whose result was not known in time. */
export const lateResults: Stream.Stream<string, never, Machines.Machines> = Stream.unwrap(
  Machines.Machines.useSync((machines) => machines.lateResults),
)
