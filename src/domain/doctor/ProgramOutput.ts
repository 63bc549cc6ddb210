/** Reads what the programs that the doctor starts print. */
import * as Schema from "effect/Schema"
import * as Json from "../base/Json.ts"

export const isSupportedNode = (version: string): boolean => {
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? []
  return major > 20 || (major === 20 && minor >= 19)
}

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

/** From `claude plugin list --json`, which also lists other projects' installations. */
export const standing = (listing: string, project: string): Standing => {
  const here = (Json.decode(Schema.Array(Listed), listing) ?? []).filter(
    ({ projectPath = project }) => projectPath === project,
  )
  const installed = here.filter(({ id }) => id.startsWith("watchdeck@"))
  const found = installed.find(({ enabled }) => enabled)
  const root = found?.readFromFolder ?? found?.installPath
  return {
    isInstalled: installed.length > 0,
    hasClassic: here.some(({ id, enabled }) => enabled && id.startsWith("watchdeck-classic@")),
    enabled: root === undefined ? undefined : { root, errors: found?.errors ?? [] },
  }
}

const Group = Schema.Struct({ hooks: Schema.Array(Schema.Struct({ command: Schema.String })) })

const Hooks = Schema.Struct({ hooks: Schema.Struct({ PreToolUse: Schema.Array(Group) }) })

/** From a plugin's hooks.json. */
export const gateCommand = (hooks: string): string | undefined =>
  Json.decode(Hooks, hooks)?.hooks.PreToolUse[0]?.hooks[0]?.command

const Denial = Schema.Struct({ permissionDecision: Schema.Literal("deny"), permissionDecisionReason: Schema.String })

/** Why a hook refused a call, if it did. A hook that fails refuses too. */
export const refusal = (reply: { exitCode: number; stdout: string; stderr: string }): string | undefined => {
  if (reply.exitCode !== 0) return reply.stderr.trim()
  const denied = Json.decode(Schema.Struct({ hookSpecificOutput: Denial }), reply.stdout)
  return denied?.hookSpecificOutput.permissionDecisionReason
}
