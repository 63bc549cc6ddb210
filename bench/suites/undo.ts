/** What a checkpoint costs in a working copy that has a few edits, untracked files and ignored files. */
import { execFileSync } from "node:child_process"
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs"
import { setTimeout as sleep } from "node:timers/promises"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as System from "../../src/domain/base/System.ts"
import * as Saving from "../../src/programs/snapshots/Saving.ts"
import * as NodeExactFiles from "../../src/services/node/ExactFiles.ts"
import * as NodeLayer from "../../src/services/node/Layer.ts"
import { environment, type Figure, figure, interleave, ROOT, scratchHome, type Suite } from "../Measure.ts"

const PER_FOLDER = 100

const timed = async (work: () => unknown): Promise<number> => {
  const start = performance.now()
  await work()
  return performance.now() - start
}

const measureAt = async (count: number): Promise<Figure> => {
  const home = scratchHome()
  const [cwd, env] = [`${home}/project`, environment(home)]
  const git = (...args: ReadonlyArray<string>) => execFileSync("git", args, { cwd, env })
  const fill = (folder: string, files: number): void => {
    mkdirSync(`${cwd}/${folder}`, { recursive: true })
    for (let file = 0; file < files; file++) writeFileSync(`${cwd}/${folder}/${file}.ts`, `export const n = ${file}\n`)
  }
  for (let folder = 0; folder < count / PER_FOLDER; folder++) fill(`src/${folder}`, PER_FOLDER)
  writeFileSync(`${cwd}/.gitignore`, "node_modules\nlogs\n")
  // git reads every file again that is as new as the index.
  await sleep(1100)
  git("init", "--quiet")
  git("add", ".")
  git("-c", "user.name=Dev", "-c", "user.email=dev@example.com", "-c", "gc.auto=0", "commit", "--quiet", "-m", "Start")
  for (const [folder, files] of [
    ["node_modules/library", 1000],
    ["logs", 20],
    ["drafts", 20],
  ] as const)
    fill(folder, files)
  for (let file = 0; file < 20; file++) appendFileSync(`${cwd}/src/0/${file}.ts`, "// edited\n")

  const runtime = ManagedRuntime.make(
    Layer.merge(
      NodeLayer.core({
        variables: env,
        folders: System.folders(env),
        platform: "linux",
        cwd,
        pluginRoot: `${ROOT}/plugin`,
        node: process.execPath,
        nodeVersion: process.version,
      }),
      NodeExactFiles.layer,
    ),
  )
  const place = { folder: cwd, isWorkingCopy: true }
  let latest = await runtime.runPromise(Saving.checkpoint(place))
  const checkpoint = Effect.suspend(() => Saving.checkpoint(place, latest.capture))
  const ms = await interleave(21, {
    status: () => timed(() => git("status")),
    checkpoint: () => {
      appendFileSync(`${cwd}/src/0/0.ts`, "// edited again\n")
      return timed(async () => (latest = await runtime.runPromise(checkpoint)))
    },
  })
  await runtime.dispose()
  return figure(
    `a warm checkpoint after one edit, ${count.toLocaleString("en")} files`,
    ms("checkpoint"),
    "`git status`",
    ms("status"),
    2,
  )
}

export const measure: Suite = async () => [await measureAt(10_000), await measureAt(100_000)]
