/** The settings files of an organisation, which override all others. */
import * as Effect from "effect/Effect"
import type { Platform } from "../../domain/base/System.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

const FOLDERS: Readonly<Record<Platform, string>> = {
  linux: "/etc/claude-code",
  macos: "/Library/Application Support/ClaudeCode",
  windows: "C:/Program Files/ClaudeCode",
}

/** The files need not exist. */
export const paths: Effect.Effect<ReadonlyArray<string>, never, Environment | Files> = Effect.gen(function* () {
  const { platform, folders } = yield* Environment
  const base = `${FOLDERS[platform]}/managed-settings`
  const parts = yield* Files.use((files) =>
    files.list(`${base}.d`).pipe(Log.orElseQuietly("The managed settings could not be listed.", [])),
  )
  return [
    `${folders.claude}/remote-settings.json`,
    `${base}.json`,
    ...parts.filter(({ name }) => name.endsWith(".json")).map(({ name }) => `${base}.d/${name}`),
  ]
})
