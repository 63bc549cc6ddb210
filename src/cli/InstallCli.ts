/** `install` and `uninstall`. */
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as InstallRecord from "../domain/install/InstallRecord.ts"
import * as InstallScope from "../domain/install/InstallScope.ts"
import * as Doctor from "../programs/doctor/Doctor.ts"
import * as Install from "../programs/install/Install.ts"
import * as InstallPlan from "../programs/install/InstallPlan.ts"
import * as Uninstall from "../programs/install/Uninstall.ts"
import type { Core } from "../services/Core.ts"
import { Environment } from "../services/Environment.ts"
import * as Flags from "./Flags.ts"
import * as Output from "./Output.ts"

const scope = Flag.Literals("scope", InstallScope.SCOPES)

const shared = { dryRun: Flags.dryRun, json: Flags.json }

interface Outcome {
  readonly changed: string
  readonly unchanged: string
  readonly warnings: ReadonlyArray<string>
}

const carryOut = Effect.fnUntraced(function* (
  plan: InstallPlan.Plan,
  { dryRun, json }: { readonly dryRun: boolean; readonly json: boolean },
  outcome: Effect.Effect<Outcome, never, Core>,
) {
  if (!dryRun) yield* plan.apply
  const { changes } = plan
  const { changed, unchanged, warnings: late } = yield* outcome
  const warnings = [...new Set([...plan.warnings, ...late])]
  if (json) return yield* Output.printJson({ dryRun, changes, warnings })

  const { home } = (yield* Environment).folders
  const last = dryRun ? "Dry run: nothing was written." : changed
  yield* Output.print(changes.length === 0 ? unchanged : `${InstallRecord.changeTable(changes, home)}\n\n${last}`)
  yield* Output.warnAll(warnings)
})

const IDLE = "watchdeck is installed, but does not act yet."

const installed = (where: InstallScope.Scope, obstacles: ReadonlyArray<string>): Outcome =>
  obstacles.length > 0
    ? { changed: IDLE, unchanged: IDLE, warnings: obstacles }
    : {
        changed: `watchdeck is installed. It acts in every Claude Code session that you start ${where === "user" ? "" : "in this project "}from now on.`,
        unchanged: "watchdeck is already installed and up to date.",
        warnings: [],
      }

const uninstalled: Outcome = {
  changed: "Uninstalled. Your settings, briefs, receipts and memory are kept.",
  unchanged: "There is nothing to uninstall.",
  warnings: [],
}

const install = Command.make(
  "install",
  {
    scope: scope.pipe(
      Flag.withDescription(
        "user: all your projects (default). project: this one, for the team. local: this one, for you",
      ),
      Flag.withDefault("user"),
    ),
    takesStatusLine: Flags.toggle("statusline", "Replace your own status line; uninstall puts it back"),
    ...shared,
  },
  Effect.fnUntraced(function* (options) {
    // Even `claude plugin list` writes files, which a dry run must not.
    const obstacles = options.dryRun ? Effect.succeed([]) : Doctor.obstacles(options.scope)
    const plan = yield* Install.plan(options.scope, options.takesStatusLine)
    yield* carryOut(
      plan,
      options,
      Effect.map(obstacles, (found) => installed(options.scope, found)),
    )
  }),
).pipe(
  Command.withDescription("Add the plugin to Claude Code, or update it"),
  Command.withExamples([
    { command: "watchdeck install --dry-run", description: "See what would change" },
    { command: "watchdeck install --statusline", description: "Also replace your own status line" },
    { command: "watchdeck install --scope local", description: "Guard this project only" },
  ]),
)

const uninstall = Command.make(
  "uninstall",
  { scope: scope.pipe(Flag.withDescription("Only this scope (default: all)"), Flag.optional), ...shared },
  (options) =>
    Effect.flatMap(Uninstall.plan(Option.getOrUndefined(options.scope)), (plan) =>
      carryOut(plan, options, Effect.succeed(uninstalled)),
    ),
).pipe(
  Command.withDescription("Undo install. Keeps your settings, briefs, receipts and memory"),
  Command.withExamples([
    { command: "watchdeck uninstall --dry-run", description: "See what would be removed or put back" },
    { command: "watchdeck uninstall --scope local", description: "Take it out of this project only" },
  ]),
)

export const commands = [install, uninstall] as const
