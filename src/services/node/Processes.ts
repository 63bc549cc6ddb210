import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import { MAX_OUTPUT_BYTES, type Output, ProcessError, type Processes, withinTime } from "../Processes.ts"
import { failedStart } from "./Errors.ts"
import * as ProcessTable from "./ProcessTable.ts"

// Loaded on first use: most hooks start no process.
const children = () => process.getBuiltinModule("node:child_process")

const hasGroups = process.platform !== "win32"

const run: Processes["Service"]["run"] = ([program, ...args], { cwd, env, stdin = "", encoding, ...limits } = {}) =>
  Effect.acquireUseRelease(
    // In a process group of its own, so that whatever it starts can be ended with it.
    Effect.try({
      try: () =>
        children().spawn(program, args, {
          cwd,
          env: { ...process.env, ...env },
          detached: hasGroups,
          windowsHide: true,
        }),
      catch: (error) => failedStart(program, cwd, error),
    }),
    (child) =>
      Effect.callback<Output, ProcessError>((resume) => {
        let size = 0
        const collect = (stream: NodeJS.ReadableStream, as?: BufferEncoding): (() => string) => {
          const chunks: Array<Buffer> = []
          stream.on("data", (chunk: Buffer) => {
            size += chunk.length
            if (size > MAX_OUTPUT_BYTES) resume(Effect.fail(new ProcessError({ program, reason: "printed too much" })))
            else chunks.push(chunk)
          })
          return () => Buffer.concat(chunks).toString(as)
        }
        const [stdout, stderr] = [collect(child.stdout, encoding), collect(child.stderr)]
        child.on("error", (error) => resume(Effect.fail(failedStart(program, cwd, error))))
        child.on("close", (code) =>
          resume(Effect.succeed({ exitCode: code ?? 128, stdout: stdout(), stderr: stderr() })),
        )
        // A program may well exit without reading its input.
        child.stdin.on("error", () => {}).end(Buffer.from(stdin, encoding))
      }).pipe((running) => withinTime(running, [program], limits)),
    (child, exit) =>
      Effect.sync(() => {
        const { pid } = child
        if (exit._tag === "Success" || pid === undefined) return
        Result.try(() => process.kill(hasGroups ? -pid : pid, "SIGKILL"))
        for (const stream of child.stdio) stream?.destroy()
      }),
  )

const detach: Processes["Service"]["detach"] = ([program, ...args], { cwd, env } = {}) =>
  Effect.callback((resume) => {
    const child = children().spawn(program, args, {
      cwd,
      env: { ...process.env, ...env },
      detached: true,
      stdio: "ignore",
      windowsHide: true,
    })
    child.on("error", (error) => resume(Effect.fail(failedStart(program, cwd, error))))
    child.on("spawn", () => resume(Effect.sync(() => child.unref())))
  })

export const service: Processes["Service"] = { ...ProcessTable.make(run), run, detach }
