/** An organisation's managed settings, under which Claude Code lists the plugin as enabled and runs none of its hooks. */
import * as Effect from "effect/Effect"
import * as Report from "../../domain/doctor/Report.ts"
import * as HostSettings from "../../domain/install/HostSettings.ts"
import * as Say from "../../domain/messages/Doctor.ts"
import * as Config from "../../services/Config.ts"
import type { Platform } from "../../domain/host/Platform.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import type * as Check from "./Check.ts"
import * as Log from "../../services/Log.ts"

const FOLDERS: Readonly<Record<Platform, string>> = {
  linux: "/etc/claude-code",
  macos: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
}

const policies = Effect.gen(function* () {
  const { platform, folders } = yield* Environment
  const base = `${FOLDERS[platform]}/managed-settings`
  const parts = yield* Files.use((files) =>
    files.list(`${base}.d`).pipe(Log.orElseQuietly("The managed settings could not be listed.", [])),
  )
  const paths = [
    `${folders.claude}/remote-settings.json`,
    `${base}.json`,
    ...parts.filter(({ name }) => name.endsWith(".json")).map(({ name }) => `${base}.d/${name}`),
  ]
  return yield* Effect.forEach(paths, Config.readSource)
})

export const hooks: Check.Check = Effect.map(policies, (sources) => {
  const found = HostSettings.policyAgainstHooks(sources)
  return found === undefined ? [] : [Report.red(Say.forbiddenByPolicy(found.place, found.key))]
})

export const driver: Check.Check = Effect.map(policies, (sources) => {
  const place = HostSettings.policyWithoutDriver(sources)
  return place === undefined ? [] : [Report.red(Say.classicForbiddenByPolicy(place))]
})
