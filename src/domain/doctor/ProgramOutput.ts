/** Reads what the programs that the doctor starts print. */
import * as Schema from "effect/Schema"
import type { Decision } from "../../bridge/protocol.d.ts"
import * as Json from "../base/Json.ts"
import * as Path from "../base/Path.ts"

const Listed = Schema.Struct({
  id: Schema.String,
  enabled: Schema.Boolean,
  installPath: Schema.optionalKey(Schema.String),
  readFromFolder: Schema.optionalKey(Schema.String),
  projectPath: Schema.optionalKey(Schema.String),
  errors: Schema.optionalKey(Schema.Array(Schema.String)),
})

export interface Standing {
  readonly isInstalled: boolean
  /** `root` is the folder that sessions load. */
  readonly enabled: { readonly root: string; readonly errors: ReadonlyArray<string> } | undefined
  /** Whether the plugin with the classic hooks is enabled too. */
  readonly hasClassic: boolean
}

export const absent: Standing = { isInstalled: false, enabled: undefined, hasClassic: false }

/**
 * From `claude plugin list --json`, which also lists the installations of projects other than `folders`.
 * Its `enabled` is true for the folder that the command ran in. Gives `undefined` if the list is unreadable.
 */
export const standing = (listing: string, folders: ReadonlyArray<string>): Standing | undefined => {
  const here = Json.decode(Schema.Array(Listed), listing)?.filter(
    ({ projectPath }) => projectPath === undefined || folders.includes(Path.normalise(projectPath)),
  )
  if (here === undefined) return undefined
  const installed = here.filter(({ id }) => id.startsWith("watchdeck@"))
  const found = installed.find(({ enabled }) => enabled)
  const root = found?.readFromFolder ?? found?.installPath
  return {
    isInstalled: installed.length > 0,
    hasClassic: here.some(({ id, enabled }) => enabled && id.startsWith("watchdeck-classic@")),
    enabled: root === undefined ? undefined : { root: Path.normalise(root), errors: found?.errors ?? [] },
  }
}

const Group = Schema.Struct({ hooks: Schema.Array(Schema.Struct({ command: Schema.String })) })

const Hooks = Schema.Struct({ hooks: Schema.Struct({ PreToolUse: Schema.Array(Group) }) })

/** From a plugin's hooks.json. */
export const gateCommand = (hooks: string): string | undefined =>
  Json.decode(Hooks, hooks)?.hooks.PreToolUse[0]?.hooks[0]?.command

const Denial = Schema.Struct({ permissionDecision: Schema.Literal("deny"), permissionDecisionReason: Schema.String })

/** What a hook decided about a call. A hook that fails refuses it. */
export const decision = (reply: { exitCode: number; stdout: string; stderr: string }): Decision => {
  if (reply.exitCode !== 0) return { _tag: "Refuse", reason: reply.stderr.trim() }
  const denied = Json.decode(Schema.Struct({ hookSpecificOutput: Denial }), reply.stdout)?.hookSpecificOutput
  return denied ? { _tag: "Refuse", reason: denied.permissionDecisionReason } : { _tag: "Run" }
}
