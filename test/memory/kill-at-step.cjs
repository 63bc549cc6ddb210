// Preloaded into the CLI. Kills it at its nth step: a step starts a git command or moves or removes a file.
const fs = require("node:fs")
const children = require("node:child_process")

let left = Number(process.env.KILL_AT_STEP)
const countDown = (owner, name, isStep) => {
  const real = owner[name]
  owner[name] = (...args) => {
    if (isStep(...args) && --left === 0) process.kill(process.pid, "SIGKILL")
    return real(...args)
  }
}

const lasts = (path) => !/\/scratch(\/|$)|\.tmp$|notices|running/.test(path)
const changesRepository = (args) => ["fetch", "hash-object", "fast-import", "push"].some((name) => args.includes(name))

countDown(children, "spawn", (_, args) => changesRepository(args))
for (const name of ["rename", "renameSync"]) countDown(fs, name, (_, to) => lasts(to))
for (const name of ["rm", "rmSync"]) countDown(fs, name, lasts)
