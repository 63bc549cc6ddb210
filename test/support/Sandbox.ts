/** A throwaway home with a git project in it, removed when the test ends. */
import { execFileSync, spawnSync } from "node:child_process"
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs"
import { tmpdir } from "node:os"
import { delimiter, dirname, join, resolve } from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import { onTestFinished } from "vitest"
import * as System from "../../src/domain/base/System.ts"
import * as Core from "../../src/services/Core.ts"
import { Environment } from "../../src/services/Environment.ts"
import { Files } from "../../src/services/Files.ts"
import * as NodeFiles from "../../src/services/node/Files.ts"
import * as NodeProcesses from "../../src/services/node/Processes.ts"
import { Processes } from "../../src/services/Processes.ts"
import * as Needs from "./Needs.ts"

export const ROOT = join(import.meta.dirname, "../..")
export const CLI = join(ROOT, "dist/cli.js")

/** On Windows, a sandbox that is made outside a test must still find git. Its tests are then skipped. */
const SYSTEM_PATH =
  { win32: process.env.PATH, darwin: "/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin" }[process.platform] ??
  "/usr/local/bin:/usr/bin:/bin"

export const payload = (name: string, changes: object = {}) => ({
  ...JSON.parse(readFileSync(join(ROOT, "test/fixtures/payloads", `${name}.json`), "utf8")),
  ...changes,
})

/** The variables that limit a Node's heap. With a young generation larger than the old one, V8 collects all the time. */
export const heapOf = (megabytes: number) => ({
  NODE_OPTIONS: `--max-old-space-size=${megabytes} --max-semi-space-size=2`,
})

/** Gives a function that makes the same files in another home. */
function record(home: string) {
  const entries = readdirSync(home, { recursive: true, encoding: "utf8" }).map((name) => {
    const stat = statSync(join(home, name))
    return { name, mode: stat.mode, text: stat.isFile() ? readFileSync(join(home, name), "latin1") : undefined }
  })
  const asBytes = (path: string) => Buffer.from(path).toString("latin1")
  return (other: string) => {
    for (const { name, mode, text } of entries) {
      if (text === undefined) mkdirSync(join(other, name), { recursive: true, mode })
      else
        writeFileSync(join(other, name), text.replaceAll(asBytes(home), asBytes(other)), { mode, encoding: "latin1" })
    }
  }
}

/** Git builds only the first sandbox of a test file, since writing a copy is much faster. */
let copyFirst: ReturnType<typeof record> | undefined

export type Sandbox = ReturnType<typeof make>

/**
 * The project is clean, on `feat/x`, and tracks the bare repository `remote`, which also has `main`.
 * With `keep`, the caller calls `remove` itself, as a `beforeAll` must.
 */
export function make({ keep = false } = {}) {
  Needs.posix("a sandbox uses sh scripts, file modes and symbolic links")
  const home = realpathSync(mkdtempSync(join(tmpdir(), "wd-")))
  const remove = () => rmSync(home, { recursive: true, force: true, maxRetries: 10 })
  if (!keep) onTestFinished(remove)
  const project = join(home, "project")
  const remote = join(home, "remote.git")
  const env = {
    HOME: home,
    PATH: `${dirname(process.execPath)}${delimiter}${SYSTEM_PATH}`,
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
    NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE ?? "",
  }

  /** A relative path is in the project. */
  const write = (path: string, text: string | Uint8Array, mode?: number) => {
    const file = resolve(project, path)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, text, { mode })
    return file
  }
  const read = (path: string) => readFileSync(resolve(project, path), "utf8")
  const git = (...args: string[]) =>
    execFileSync("git", args, { cwd: project, env, encoding: "utf8", stdio: "pipe" }).trim()

  if (copyFirst === undefined) {
    write(join(home, ".gitconfig"), "[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n")
    write("README.md", "# project\n")
    git("init")
    git("init", "--bare", remote)
    git("remote", "add", "origin", remote)
    git("add", "README.md")
    git("commit", "-m", "Start")
    git("checkout", "-b", "feat/x")
    git("push", "-u", "origin", "main", "feat/x")
    copyFirst = record(home)
  } else {
    copyFirst(home)
    // The index still has the inode and the times of the first README.md.
    git("update-index", "--refresh")
  }

  /** Runs the bundled CLI. */
  const cli = (args: string[], options: { input?: string | Uint8Array; env?: object; cwd?: string } = {}) =>
    spawnSync(process.execPath, [CLI, ...args], {
      cwd: options.cwd ?? project,
      env: { ...env, ...options.env },
      input: options.input ?? "",
      encoding: "utf8",
      maxBuffer: 1 << 28,
    })

  /** The live Node services, confined to this home. */
  const layer = (more: Record<string, string> = {}) => {
    const variables = { ...env, ...more }
    const confined = Effect.map(Processes, (live) => ({
      ...live,
      run: (argv, options) => live.run(argv, { ...options, env: { ...variables, ...options?.env } }),
      detach: (argv, options) => live.detach(argv, { ...options, env: { ...variables, ...options?.env } }),
    }))
    return Core.over(
      Layer.mergeAll(
        Layer.succeed(Files, NodeFiles.service),
        Logger.layer([]),
        Layer.provide(Layer.effect(Processes, confined), Layer.succeed(Processes, NodeProcesses.service)),
        Layer.succeed(Environment, {
          variables,
          folders: System.folders(variables),
          platform: "linux",
          cwd: project,
          pluginRoot: join(ROOT, "plugin"),
          node: process.execPath,
        }),
      ),
    )
  }

  const configure = (settings: object) => write(join(home, ".config/watchdeck/config.json"), JSON.stringify(settings))

  return {
    home,
    project,
    remote,
    state: join(home, ".local/state/watchdeck"),
    env,
    write,
    read,
    git,
    cli,
    layer,
    configure,
    remove,
  }
}
