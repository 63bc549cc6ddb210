/** `machines` and `serve`. */
import * as Argument from "effect/cli/Argument"
import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as CallMessages from "../domain/machines/CallMessages.ts"
import * as Machine from "../domain/machines/Machine.ts"
import * as MachinesView from "../domain/machines/MachinesView.ts"
import * as Connection from "../programs/machines/Connection.ts"
import * as MachinesFile from "../programs/machines/MachinesFile.ts"
import * as Pipes from "../services/node/Pipes.ts"
import * as Flags from "./Flags.ts"
import * as Output from "./Output.ts"
import * as ServeMachine from "./ServeMachine.ts"

const name = Argument.String("name").pipe(Argument.withDescription("What the machine is called in watchdeck"))

const add = Command.make(
  "add",
  {
    name,
    destination: Argument.String("destination").pipe(
      Argument.withDescription("As you give it to ssh: a host from ~/.ssh/config, user@host or ssh://host:port"),
    ),
    autoApprove: Flags.toggle("auto-approve", "Let this machine's approve rules and YOLO act there too"),
  },
  Effect.fnUntraced(function* ({ name, destination, autoApprove }) {
    const machine = yield* Effect.mapError(
      Effect.fromResult(Machine.validate({ name, destination, autoApprove })),
      Output.usage,
    )
    const known = (yield* MachinesFile.load).find((each) => each.name === name)
    if (known !== undefined && known.destination !== destination)
      return yield* new Output.Failure({ message: MachinesView.taken(known) })
    // Switching the rules off must work while the machine is away.
    if (known?.autoApprove && !autoApprove)
      return yield* Effect.andThen(MachinesFile.put(machine), Output.print(MachinesView.reach(machine)))
    const { version, sessions } = yield* Connection.check(machine).pipe(
      Effect.mapError(({ message }) => new Output.Failure({ message: MachinesView.refused(machine, known, message) })),
      Effect.provide(Pipes.layer),
    )
    yield* MachinesFile.put(machine)
    yield* Output.print(MachinesView.added(machine, known, version, sessions))
  }),
).pipe(
  Command.withDescription("Check the connection to a machine and its watchdeck, and add it"),
  Command.withExamples([
    { command: "watchdeck machines add dev me@devbox", description: "Its sessions join the deck and `ls`" },
    { command: "watchdeck machines add dev me@devbox --auto-approve", description: "Rules and YOLO reach it too" },
  ]),
)

const list = Command.make("list", { json: Flags.json }, ({ json }) =>
  Effect.flatMap(MachinesFile.load, (all) => (json ? Output.printJson(all) : Output.print(MachinesView.table(all)))),
).pipe(
  Command.withDescription("List the machines. It connects to none: `watchdeck doctor` does"),
  Command.withExamples([{ command: "watchdeck machines list --json" }]),
)

const remove = Command.make(
  "remove",
  { name },
  Effect.fnUntraced(function* ({ name }) {
    if (!(yield* MachinesFile.load).some((machine) => machine.name === name))
      return yield* new Output.Failure({ message: CallMessages.unknownMachine(name) })
    yield* MachinesFile.remove(name)
    yield* Output.print(`Removed ${name}. Nothing was changed on that machine.`)
  }),
).pipe(
  Command.withDescription("Take a machine off the list. Its sessions keep running"),
  Command.withExamples([{ command: "watchdeck machines remove dev" }]),
)

const machines = Command.make("machines").pipe(
  Command.withDescription("See and answer the sessions of other machines, over your own ssh"),
  Command.withExamples([{ command: "watchdeck machines add dev me@devbox", description: "Add a machine" }]),
  Command.withSubcommands([add, list, remove]),
)

const serve = Command.make("serve", {}, () => ServeMachine.run).pipe(
  Command.withDescription("Offer this machine's sessions on standard input and output. ssh runs this for you"),
  Command.withExamples([{ command: "watchdeck serve", description: "It ends with its input" }]),
)

export const commands = [machines, serve] as const
