// Preloaded into a hook. Kills it at the nth call that changes a file; a write that is hit gets half-way.
const fs = require("node:fs")

let left = Number(process.env.KILL_AT_CALL)
for (const name of ["mkdirSync", "writeFileSync", "renameSync", "unlinkSync", "rmdirSync"]) {
  const real = fs[name]
  fs[name] = (target, ...rest) => {
    if (String(target).includes("/cache") || --left !== 0) return real(target, ...rest)
    if (name === "writeFileSync") real(target, rest[0].slice(0, rest[0].length / 2), rest[1])
    process.kill(process.pid, "SIGKILL")
  }
}
