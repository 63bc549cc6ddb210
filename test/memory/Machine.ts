/** Machines for memory sync: each a throwaway home, all with one bare repository. */
import { execFileSync } from "node:child_process"
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs"
import { join, relative } from "node:path"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ProjectSlug from "../../src/domain/claude/ProjectSlug.ts"
import * as MemoryPaths from "../../src/domain/memory/MemoryPaths.ts"
import * as MemoryStatus from "../../src/programs/memory/MemoryStatus.ts"
import * as RestoreBackup from "../../src/programs/memory/RestoreBackup.ts"
import * as SavedVersions from "../../src/programs/memory/SavedVersions.ts"
import * as Sync from "../../src/programs/memory/Sync.ts"
import { Git } from "../../src/services/Git.ts"
import * as ByteFiles from "../../src/services/node/ByteFiles.ts"
import * as Sandbox from "../support/Sandbox.ts"

export const ORIGIN = "git@git.example.com:acme/app.git"
export const KEY = "git.example.com+acme+app"

/** Sections of a git config, none of which may change what a sync does. */
export const ODD_SETTINGS = [
  "[core]\nignoreCase = true\nprecomposeUnicode = true",
  "[core]\nautocrlf = true\nsafecrlf = true\nabbrev = 4",
  "[core]\nsparseCheckout = true\nsplitIndex = true\nfsmonitor = /bin/false",
  "[color]\nui = always\n[log]\nshowSignature = true\ndecorate = full",
  "[i18n]\nlogOutputEncoding = UTF-16\ncommitEncoding = ISO-8859-1",
  "[push]\npushOption = ci.skip\ngpgSign = true",
  "[transfer]\nhideRefs = refs/heads\n[fetch]\nprune = true",
]

/** Every file below a folder, by relative path. */
export const contents = (folder: string): Record<string, string> =>
  Object.fromEntries(
    (existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [])
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .map((file) => [relative(folder, file), readFileSync(file, "latin1")]),
  )

export function memoryOf(box: Sandbox.Sandbox, folder: string, claude = join(box.home, ".claude")) {
  const path = join(claude, "projects", ProjectSlug.of(folder), "memory")
  return {
    folder,
    path,
    files: () => contents(path),
    write: (name: string, text: string | Uint8Array, mode?: number) => box.write(join(path, name), text, mode),
    remove: (name = "") => rmSync(join(path, name), { recursive: true }),
  }
}

export function repository() {
  const box = Sandbox.make()
  const url = join(box.home, "memory.git")
  box.git("init", "--bare", url)
  const git = (args: string[], input?: string) =>
    execFileSync("git", ["-C", url, ...args], { env: box.env, encoding: "utf8", input }).trim()
  const commit = (tree: string, parent?: string) =>
    git(["commit-tree", "-m", "By hand", ...(parent ? ["-p", parent] : []), tree])
  return {
    ...box,
    url,
    git,
    commit,
    /** Replaces the commits after `parent`, or all, with one that has the same files. */
    squash: (parent?: string) => git(["update-ref", "refs/heads/main", commit("main^{tree}", parent)]),
    paths: (branch = "main") => git(["ls-tree", "-r", "--name-only", branch]).split("\n"),
    history: () => git(["log", "--all", "-p", "--text", "--format="]),
  }
}

export function machine(url: string, { at = "code/app", origin = ORIGIN } = {}) {
  const box = Sandbox.make()

  /** A project that Claude Code has been started in, unless `isOpened` is false. */
  const project = (path: string, remote?: string, isOpened = true) => {
    const memory = memoryOf(box, join(box.home, path))
    mkdirSync(memory.folder, { recursive: true })
    if (remote) box.git("init", memory.folder)
    if (remote) box.git("-C", memory.folder, "remote", "add", "origin", remote)
    if (isOpened) mkdirSync(join(memory.path, ".."), { recursive: true })
    return memory
  }

  /** `beforeGit` runs before each git command, to let something happen in the middle of a sync. */
  const run = (program, beforeGit = async (_args: readonly string[]) => {}) => {
    const watched = Effect.map(Git, (git) => ({
      ...git,
      run: (cwd, args, options) =>
        Effect.andThen(
          Effect.promise(() => beforeGit(args)),
          git.run(cwd, args, options),
        ),
    }))
    const layer = Layer.effect(Git, watched).pipe(Layer.provideMerge(box.layer()), Layer.merge(ByteFiles.layer))
    return Effect.runPromise<any, unknown>(Effect.provide(program, layer))
  }

  const noticesFile = join(box.state, "notices.json")
  return {
    ...box,
    project,
    app: project(at, origin),
    syncState: join(box.state, MemoryPaths.of(join(box.home, ".claude")).root),
    init: (address = url) => run(Sync.init(address)),
    sync: (beforeGit?: (args: readonly string[]) => Promise<void>) => run(Sync.sync, beforeGit),
    run,
    decide: (verdict: "accept" | "reject") => run(Sync.decideDeletion(verdict, undefined)),
    backups: () => run(SavedVersions.backups),
    restore: (target: string, version?: string) => run(RestoreBackup.restore(target, version)),
    status: () => run(MemoryStatus.full),
    warnings: (): string[] =>
      existsSync(noticesFile)
        ? Object.values<any>(JSON.parse(box.read(noticesFile)).notices).map(({ text }) => text)
        : [],
  }
}

/** Two machines that have synced these files. */
export async function pair(files: Record<string, string | Uint8Array>) {
  const remote = repository()
  const a = machine(remote.url)
  const b = machine(remote.url, { at: "work/my.app_2", origin: "https://me:pw@Git.Example.com/Acme/app/" })
  for (const [name, text] of Object.entries(files)) a.app.write(name, text)
  await a.init()
  await b.init()
  return { remote, a, b }
}
