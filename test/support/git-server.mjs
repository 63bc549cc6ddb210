// git-server.mjs FOLDER COMMAND...: serves the repositories in FOLDER at http://127.0.0.1:8788 while COMMAND runs.
import { spawn, spawnSync } from "node:child_process"
import { createServer } from "node:http"
import { buffer } from "node:stream/consumers"

const [folder, program, ...args] = process.argv.slice(2)

createServer(async (request, response) => {
  const [path, query = ""] = request.url.split("?")
  const { stdout } = spawnSync("git", ["http-backend"], {
    input: await buffer(request),
    maxBuffer: 1 << 28,
    env: {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: folder,
      GIT_HTTP_EXPORT_ALL: "1",
      PATH_INFO: path,
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers["content-type"],
      HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    },
  })
  const split = stdout.indexOf("\r\n\r\n")
  const lines = stdout.subarray(0, split).toString().split("\r\n")
  const { Status = "200", ...headers } = Object.fromEntries(lines.map((line) => line.split(": ")))
  response.writeHead(parseInt(Status), headers).end(stdout.subarray(split + 4))
}).listen(8788, "127.0.0.1", () =>
  spawn(program, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1)),
)
