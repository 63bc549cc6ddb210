/** Effect's logger, writing to the state folder. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Logger from "effect/Logger"
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import type { LogEntry } from "../../domain/base/LogEntry.ts"

const describe = (part: unknown): string => String(Predicate.hasProperty(part, "message") ? part.message : part)

const write = (entry: LogEntry): void =>
  process.getBuiltinModule("node:module").createRequire(__filename)("./log.cjs").write(entry)

/** Gives a program this logger in place of the console. If the log itself cannot be written, nothing more can be done. */
export const provide = (processName: string): (<A, E, R>(program: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>) =>
  Effect.provideService(
    Logger.CurrentLoggers,
    new Set([
      Logger.make(({ date, logLevel: level, message, cause }) => {
        const text = [message, cause.reasons.length === 0 ? [] : Cause.squash(cause)].flat().map(describe).join(" ")
        Result.try(() =>
          write({ time: date.toISOString(), level, process: processName, pid: process.pid, message: text }),
        )
      }),
    ]),
  )
