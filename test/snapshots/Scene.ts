/** A session with snapshots in a real repository. Commands really run, in the sandbox's home. */
import { execFileSync } from "node:child_process"
import { createHash } from "node:crypto"
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs"
import { Effect, Layer } from "effect"
import * as Exposure from "../../src/domain/gate/loss/Exposure.ts"
import * as Gate from "../../src/programs/gate/Gate.ts"
import * as Snapshots from "../../src/programs/snapshots/Snapshots.ts"
import * as Undo from "../../src/programs/snapshots/Undo.ts"
import * as ExactFiles from "../../src/services/node/ExactFiles.ts"
import * as Session from "../../src/services/Session.ts"

/** Every file, link and folder below a folder, with its mode and content. Names are bytes, as Latin-1. */
export const tree = (folder: string, skip = [".git"]) => {
  const found = {}
  const visit = (relative: string) => {
    const path = Buffer.from(folder + relative, "latin1")
    const stat = lstatSync(path, { throwIfNoEntry: false })
    if (stat === undefined) return
    const mode = (stat.mode & 0o7777).toString(8)
    if (stat.isSymbolicLink()) found[relative] = `-> ${readlinkSync(path, "latin1")}`
    else if (stat.isFile()) found[relative] = `${mode} ${createHash("sha1").update(readFileSync(path)).digest("hex")}`
    else {
      found[relative] = `${mode} folder`
      for (const name of readdirSync(path, "latin1")) if (!skip.includes(name)) visit(`${relative}/${name}`)
    }
  }
  visit("")
  return found
}

export const sh = (box, line: string) =>
  execFileSync("bash", ["-c", line], { cwd: box.project, env: box.env, encoding: "utf8", stdio: "pipe" })

/** The files, and all that git knows. */
export const everything = (box) => ({
  files: tree(box.project),
  git: sh(
    box,
    "git for-each-ref refs/heads refs/tags; git symbolic-ref -q HEAD; git ls-files -s; git stash list --format='%H %gs'",
  ),
})

export const services = (box, disk = ExactFiles.layer) => Layer.merge(box.layer(), disk)

/** An engine's services. Their scope stands for the life of its process. */
export const engine = (box, id = "one", disk = ExactFiles.layer) =>
  Snapshots.layerEngine.pipe(
    Layer.provideMerge(
      Session.layerOnDisk({ id, cwd: box.project, project: box.project, transcript: undefined, driver: "mod" }),
    ),
    Layer.provideMerge(services(box, disk)),
  )

export const observe = (event) => Snapshots.Snapshots.use((snapshots) => snapshots.observe(event))

let calls = 0

/** Waits for the checkpoint after the last call, as the next call would. */
export const settle = Snapshots.Snapshots.use(({ protect }) =>
  protect({ id: "settle", tool: "Edit" }, { ...Exposure.none, reach: "known" }, false),
)

/** Runs a line as a tool call, between the steps that the guard takes around it. */
export const call = Effect.fnUntraced(function* (box, command: string, meanwhile = () => {}) {
  const made = { id: `call-${++calls}`, tool: "Bash", input: { command } }
  const { exposure } = yield* Gate.judge({ ...made, cwd: box.project, project: box.project })
  const protection = yield* Snapshots.Snapshots.use(({ protect }) => protect(made, exposure, false))
  sh(box, command)
  meanwhile()
  yield* observe({ _tag: "ToolEnded", call: made, isFailure: false })
  yield* settle
  return protection
})

export const undo = Effect.fnUntraced(function* ({ id, paths = [] }: { id?: string; paths?: string[] } = {}) {
  const all = yield* Undo.list
  const chosen = yield* id ? Undo.open(all.find((one) => one.id === id)) : Undo.newest(all, paths)
  if (chosen === undefined) return undefined
  const plan = yield* Undo.plan(chosen, paths)
  return { ...(yield* Undo.carryOut(chosen, plan)), plan }
})
