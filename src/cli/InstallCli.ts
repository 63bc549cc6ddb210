/** `install` and `uninstall`. */
import * as Arr from "effect/Array"
import * as Command from "effect/cli/Command"
import * as Flag from "effect/cli/Flag"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Path from "../domain/base/Path.ts"
import * as InstallRecord from "../domain/install/InstallRecord.ts"
import * as InstallScope from "../domain/install/InstallScope.ts"
import * as Reach from "../domain/install/Reach.ts"
import * as InstallChecks from "../programs/doctor/InstallChecks.ts"
import * as Install from "../programs/install/Install.ts"
import * as InstallPlan from "../programs/install/InstallPlan.ts"
import * as Uninstall from "../programs/install/Uninstall.ts"
import { Environment } from "../services/Environment.ts"
import * as Lock from "../services/Lock.ts"
import * as Flags from "./Flags.ts"
import * as Output from "./Output.ts"

const scope = Flag.Literals("scope", InstallScope.SCOPES)

const shared = { dryRun: Flags.dryRun, json: Flags.json }

/** `summary` is the last line of the text, and `fields` are added to the JSON. */
const report = Effect.fnUntraced(function* (
  { changes, warnings }: Pick<InstallPlan.Plan, "changes" | "warnings">,
  { dryRun, json }: { readonly dryRun: boolean; readonly json: boolean },
  summary: string,
  fields: object,
) {
  if (json) return yield* Output.printJson({ dryRun, changes, warnings, ...fields })
  const table = InstallRecord.changeTable(changes, (yield* Environment).folders.home)
  const lastLine = dryRun ? "Dry run: nothing was written." : summary
  yield* Output.print(changes.length === 0 ? summary : `${table}\n\n${lastLine}`)
  yield* Output.warnAll(warnings)
})

/** Snapshots can hold secrets, and only watchdeck removes old ones. So the user is told where they are. */
const describeUninstall = (isChanged: boolean, isRemaining: boolean, stateFolder: string): string => {
  if (isRemaining)
    return `${isChanged ? "Uninstalled in part" : "Nothing was uninstalled"}: watchdeck is still enabled.`
  return isChanged
    ? `Uninstalled. Your settings, machines, briefs and memory are kept.\nSo are the snapshots, history and receipts in ${stateFolder}. Nothing in it expires now, so delete it if you do not need them.`
    : "There is nothing to uninstall."
}

const stillEnabled = ({ scope, folder, settings }: InstallScope.Place): string =>
  scope === "user"
    ? `${settings} still enables watchdeck in every project. To remove it, run: watchdeck uninstall --scope user`
    : `${settings} still enables watchdeck in ${folder}. To remove it, run there: watchdeck uninstall --scope ${scope}`

/**
 * Two runs at once would overwrite each other's changes to the data folder, which all Claude Code folders share.
 * The lock lies in the home folder, so that a run that changes nothing creates no folder.
 */
const alone = <A, E, R>(work: Effect.Effect<A, E, R>, { dryRun }: { readonly dryRun: boolean }) =>
  dryRun ? work : Environment.use(({ folders }) => Lock.during(`${folders.home}/.watchdeck-install.lock`, work))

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
    const plan = yield* Install.plan(options.scope, options.takesStatusLine)
    if (!options.dryRun) yield* plan.apply
    const reach = yield* InstallChecks.reach(options.scope, options.dryRun)
    const warnings = Arr.dedupe([...plan.warnings, ...Reach.reasons(reach.inScope), ...Reach.reasons(reach.here)])
    const summary = Reach.describe(reach, plan.changes.length > 0, (yield* Environment).folders.home)
    const fields = { acts: Reach.toJson(reach.inScope), actsHere: Reach.toJson(reach.here) }
    yield* report({ ...plan, warnings }, options, summary, fields)
    if (reach.inScope._tag === "Blocked") return yield* new Output.Failure({ message: "" })
  }, alone),
).pipe(
  Command.withDescription("Add the plugin to Claude Code, or update it. Exits with 1 if it will not act"),
  Command.withExamples([
    { command: "watchdeck install --dry-run", description: "See what would change" },
    { command: "watchdeck install --statusline", description: "Also replace your own status line" },
    { command: "watchdeck install --scope local", description: "Guard this project only" },
  ]),
)

const uninstall = Command.make(
  "uninstall",
  { scope: scope.pipe(Flag.withDescription("Only this scope (default: all)"), Flag.optional), ...shared },
  Effect.fnUntraced(function* (options) {
    const { changes, warnings, apply, remaining } = yield* Uninstall.plan(Option.getOrUndefined(options.scope))
    if (!options.dryRun) yield* apply
    const { state, home } = (yield* Environment).folders
    const summary = describeUninstall(changes.length > 0, remaining.length > 0, Path.abbreviate(state, home))
    const fields = { remaining: remaining.map(({ scope, settings }) => ({ scope, settings })) }
    yield* report({ changes, warnings: [...warnings, ...remaining.map(stillEnabled)] }, options, summary, fields)
  }, alone),
).pipe(
  Command.withDescription("Undo install. Keeps your settings, snapshots, history, briefs and memory"),
  Command.withExamples([
    { command: "watchdeck uninstall --dry-run", description: "See what would be removed or put back" },
    { command: "watchdeck uninstall --scope local", description: "Take it out of this project only" },
  ]),
)

export const commands = [install, uninstall] as const
