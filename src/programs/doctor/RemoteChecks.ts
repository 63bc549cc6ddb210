/** The user's other machines. Each is connected to once. */
import * as Effect from "effect/Effect"
import { green, red, yellow } from "../../domain/doctor/DoctorReport.ts"
import * as RemoteMessages from "../../domain/doctor/RemoteMessages.ts"
import type { Machine } from "../../domain/machines/Machine.ts"
import type { Environment } from "../../services/Environment.ts"
import type { Files } from "../../services/Files.ts"
import type { Pipes } from "../../services/Pipes.ts"
import * as Connection from "../machines/Connection.ts"
import * as MachinesFile from "../machines/MachinesFile.ts"
import type * as Check from "./Check.ts"

/** A machine that is away is ordinary, so it is never red. */
const examine = (machine: Machine) =>
  Effect.match(Connection.check(machine), {
    onSuccess: ({ version, sessions }) => green(RemoteMessages.connected(machine, version, sessions)),
    onFailure: ({ message }) => yellow(RemoteMessages.unreachable(machine, message)),
  })

export const machines: Check.Check<Environment | Files | Pipes> = Effect.matchEffect(MachinesFile.load, {
  onSuccess: (all) =>
    all.length === 0 ? Effect.succeed([green(RemoteMessages.none)]) : Effect.forEach(all, examine, { concurrency: 20 }),
  onFailure: ({ message }) => Effect.succeed([red(RemoteMessages.damaged(message))]),
})
