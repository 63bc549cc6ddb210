import * as Command from "effect/cli/Command"
import * as Effect from "effect/Effect"
import * as DoctorReport from "../domain/doctor/DoctorReport.ts"
import * as Doctor from "../programs/doctor/Doctor.ts"
import { Environment } from "../services/Environment.ts"
import * as NodeByteFiles from "../services/node/ByteFiles.ts"
import * as Pipes from "../services/node/Pipes.ts"
import * as Settings from "../services/Settings.ts"
import * as Flags from "./Flags.ts"
import * as Output from "./Output.ts"

const doctor = Command.make(
  "doctor",
  { json: Flags.json },
  Effect.fnUntraced(function* ({ json }) {
    const report = yield* Effect.provide(Doctor.examine, [NodeByteFiles.layer, Pipes.layer])
    yield* json
      ? Output.printJson(report)
      : Output.printLines(DoctorReport.lines(report, yield* Settings.language, (yield* Environment).folders.home))
    if (report.level === "red") return yield* new Output.Failure({ message: "" })
  }),
).pipe(
  Command.withDescription("Check the installation for this folder, and try the gate. Exits with 1 on a red finding"),
  Command.withExamples([
    { command: "watchdeck doctor", description: "Every finding, with its remedy" },
    { command: "watchdeck doctor --json | jq -r .level", description: "green, yellow or red" },
  ]),
)

export const commands = [doctor] as const
