/** Another machine, as the user's machines.json names it. */
import * as Predicate from "effect/Predicate"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"
import * as Stored from "../base/Stored.ts"
import * as Text from "../base/Text.ts"

export const FILE = "machines.json"

export interface Machine {
  readonly name: string
  /** As `ssh` takes it: a host, `user@host` or an `ssh://` address. */
  readonly destination: string
  /** This machine's approve rules and YOLO reach it. */
  readonly autoApprove: boolean
}

/** A name has no `@` and no `:`, which set it apart in `ID@MACHINE` and `MACHINE:folder`. */
const NAME = /^[A-Za-z0-9][\w.-]{0,31}$/
/** ssh may put a destination into the user's ProxyCommand, so it holds nothing that a shell acts on. */
const DESTINATION = /^[\p{L}\p{M}\p{N}_.:@%+/[\]-]{1,255}$/u

const quoted = (text: string): string => `"${Text.clip(Text.visible(text), 60)}"`

export const validate = (machine: Machine): Result.Result<Machine, string> => {
  const { name, destination } = machine
  if (!NAME.test(name))
    return Result.fail(
      `${quoted(name)} cannot be a machine's name. Use up to 32 letters, digits, dots, dashes and underscores, and start with a letter or digit.`,
    )
  if (/(^|[@/])-/.test(destination))
    return Result.fail(`ssh would read ${quoted(destination)} as an option. Put options into ~/.ssh/config.`)
  return DESTINATION.test(destination)
    ? Result.succeed(machine)
    : Result.fail(`${quoted(destination)} is not an ssh destination, such as devbox, me@devbox or ssh://devbox:2222.`)
}

const Entry = Schema.Struct({ destination: Schema.String, autoApprove: Schema.optionalKey(Schema.Boolean) })

const fromEntry = ([name, value]: readonly [string, unknown]): Result.Result<Machine, string> => {
  // A "port" or a misspelt "autoApprove" would otherwise have no effect, and nobody would be told.
  const stray = Object.keys(Predicate.isObject(value) ? value : {}).find((key) => !Object.hasOwn(Entry.fields, key))
  if (stray !== undefined)
    return Result.fail(
      `${quoted(name)} takes "destination" and "autoApprove", but not ${quoted(stray)}. Put ssh's options into ~/.ssh/config.`,
    )
  const entry = Json.as(Entry, value)
  return entry === undefined
    ? Result.fail(`${quoted(name)} needs a "destination" text, and its "autoApprove" must be true or false.`)
    : validate({ name, destination: entry.destination, autoApprove: entry.autoApprove ?? false })
}

export const fromFile = (file: Json.JsonObject): Result.Result<ReadonlyArray<Machine>, string> => {
  const { version: _version, machines = {}, ...others } = file
  const stray = Object.keys(others).find((key) => !key.startsWith("$"))
  if (Stored.isNewer(file)) return Result.fail("A newer watchdeck wrote it.")
  if (stray !== undefined) return Result.fail(`${quoted(stray)} is not known here. Machines go inside "machines".`)
  return Predicate.isObject(machines)
    ? Result.all(Object.entries(machines).map(fromEntry))
    : Result.fail('"machines" must be an object with an entry for each name.')
}

/** Splits `MACHINE:folder`. Any other text, also one with a colon, is a folder on this machine. */
export const ofFolder = (
  typed: string,
  machines: ReadonlyArray<Machine>,
): { readonly machine: string; readonly folder: string } | undefined => {
  const named = machines.find(({ name }) => typed.startsWith(`${name}:`))
  return named && { machine: named.name, folder: typed.slice(named.name.length + 1) }
}
