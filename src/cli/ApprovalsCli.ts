/** The commands `ls`, `approve`, `deny` and `rules`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Answer from "../domain/approvals/Answer.ts"
import * as ApprovalRules from "../domain/approvals/ApprovalRules.ts"
import * as Remark from "../domain/approvals/Remark.ts"
import * as Clorch from "../domain/approvals/Clorch.ts"
import * as Outcome from "../domain/approvals/Outcome.ts"
import * as SessionsView from "../domain/approvals/SessionsView.ts"
import * as Target from "../domain/approvals/Target.ts"
import * as Path from "../domain/base/Path.ts"
import * as RulesStore from "../programs/approvals/RulesStore.ts"
import * as Everywhere from "../programs/machines/Everywhere.ts"
import { Environment } from "../services/Environment.ts"
import * as Flags from "./Flags.ts"
import * as ListSessions from "./ListSessions.ts"
import * as OnSessions from "./OnSessions.ts"
import * as Output from "./Output.ts"

const short = Flags.toggle("short", "Print one line of counts for this machine, as for tmux's status bar")

const all = Flags.toggle("all", "Also list the sessions that were lost")

const ls = Command.make("ls", { json: Flags.json, short, all }, ({ json, short, all }) => {
  if (json && short) return Output.usage("Choose one of --json and --short.")
  return json ? ListSessions.print("json", all) : ListSessions.print(short ? "short" : "table", all)
}).pipe(
  Command.withDescription("List the sessions, those that need you first"),
  Command.withExamples([
    { command: "watchdeck ls", description: "Every session, and what it waits for" },
    { command: "watchdeck ls --json", description: "The same with each open request in full" },
    { command: "watchdeck ls --short", description: "One line, such as: 1 waiting, 3 working" },
  ]),
)

const target = {
  session: OnSessions.id,
  request: Flag.String("request").pipe(
    Flag.withDescription("Answer only this request, by its id in `ls --json`. Required when several are waiting"),
    Flag.optional,
  ),
}

const respond = Effect.fnUntraced(function* (session: string, pinned: Option.Option<string>, answer: Answer.Answer) {
  const { list, id } = yield* OnSessions.locate(session)
  const request = yield* Output.orFail(Target.request(list, id, Option.getOrUndefined(pinned)))
  const outcome = yield* Everywhere.answerByScript(request, answer)
  if (outcome._tag !== "Delivered") return yield* new Output.Failure({ message: Outcome.describe(outcome) })
  const verb = answer._tag === "Deny" ? "Denied" : "Approved"
  yield* Output.print(`${verb}${Outcome.caveat(outcome.isQueued)} ${SessionsView.request(request)}`)
  if (outcome.channel === "keys" && answer._tag === "Deny") yield* Output.warn(Outcome.describe(outcome))
}, Effect.provide(OnSessions.layer))

const approve = Command.make("approve", target, ({ session, request }) => respond(session, request, Answer.allow)).pipe(
  Command.withDescription("Approve the request that a session waits on. Questions must be answered by a person"),
  Command.withExamples([
    { command: "watchdeck approve 3f2a", description: "Approve what that session asks now" },
    { command: "watchdeck approve 3f2a --request 9c41d07be2aa", description: "Approve only the request that you read" },
  ]),
)

const reason = Flag.String("reason").pipe(Flag.withDescription("The reason that the model reads"), Flag.withDefault(""))

const deny = Command.make("deny", { ...target, reason }, ({ session, request, reason }) =>
  respond(session, request, Answer.deny(reason)),
).pipe(
  Command.withDescription("Deny the request that a session waits on"),
  Command.withExamples([
    { command: "watchdeck deny 3f2a --reason 'Use pnpm.'", description: "Deny, and tell the model why" },
  ]),
)

const importRules = Command.make(
  "import",
  {
    file: Argument.String("file").pipe(
      Argument.withDescription("Clorch's rules. Default: ~/.config/clorch/rules.yaml"),
      Argument.optional,
    ),
    dryRun: Flags.dryRun,
  },
  Effect.fnUntraced(function* ({ file, dryRun }) {
    const offer = yield* RulesStore.preview(Option.getOrUndefined(file) ?? (yield* RulesStore.clorchPath))
    if (!dryRun) yield* RulesStore.accept(offer)
    yield* Output.print(Clorch.describe(offer, dryRun, (yield* Environment).folders.home))
  }),
).pipe(
  Command.withDescription("Copy Clorch's rules, and say where their meaning changes"),
  Command.withExamples([{ command: "watchdeck rules import --dry-run", description: "See what would change" }]),
)

const rules = Command.make(
  "rules",
  { json: Flags.json },
  Effect.fnUntraced(function* ({ json }) {
    const path = yield* RulesStore.path
    const loaded = yield* RulesStore.load
    if (loaded._tag === "Broken")
      return yield* new Output.Failure({
        message: `${Remark.cite(path, loaded.problem)}. Nothing is approved automatically until it is fixed.`,
      })
    const shown = Path.abbreviate(path, (yield* Environment).folders.home)
    yield* json
      ? Output.printJson(loaded.rules.map(ApprovalRules.json))
      : Output.print(ApprovalRules.table(loaded.rules, shown))
    yield* Output.warnAll(loaded.notes.map((note) => Remark.cite(path, note)))
  }),
).pipe(
  Command.withDescription("Check and list the rules by which requests are approved automatically"),
  Command.withExamples([
    { command: "watchdeck rules", description: "Check rules.yaml" },
    { command: "watchdeck rules import", description: "Start from Clorch's rules" },
  ]),
  Command.withSubcommands([importRules]),
)

export const commands = [ls, approve, deny, rules] as const
