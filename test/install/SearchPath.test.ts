import { assert, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as SearchPath from "../../src/programs/base/SearchPath.ts"
import * as Launchers from "../../src/programs/install/Launchers.ts"
import { Environment } from "../../src/services/Environment.ts"
import * as World from "../../src/services/test/World.ts"

const CLAUDE = "C:/npm/node_modules/@anthropic-ai/claude-code/bin/claude.exe"
const FROM_NPM = {
  "C:/npm/claude": "#!/bin/sh\n",
  "C:/npm/claude.cmd": '@ECHO off\r\n"%dp0%\\node_modules\\@anthropic-ai\\claude-code\\bin\\claude.exe"   %*\r\n',
}

const onWindows = (files: Record<string, string>) => (program) =>
  program.pipe(
    Effect.updateService(Environment, (environment) => ({ ...environment, platform: "windows" as const })),
    Effect.provide(World.make({ files, variables: { PATH: "C:\\npm;C:\\native" } }).layer),
  )

it.effect.each([
  ["npm's shim", { ...FROM_NPM, [CLAUDE]: "", "C:/native/claude.exe": "" }, CLAUDE],
  ["a shim that leads nowhere", { ...FROM_NPM, "C:/native/claude.exe": "" }, "C:/native/claude.exe"],
  ["another script", { "C:/npm/claude.cmd": "echo hello" }, "claude"],
] as const)("on Windows, finds the program to start with %s first on the PATH", ([, files, expected]) =>
  Effect.map(SearchPath.program("claude"), (found) => assert.strictEqual(found, expected)).pipe(onWindows(files)),
)

it.effect("on Windows, knows the watchdeck that npm has installed", () =>
  Effect.flatMap(SearchPath.find("watchdeck"), Launchers.owner).pipe(
    Effect.map((owner) => assert.strictEqual(owner, "package")),
    onWindows({
      "C:/npm/watchdeck.cmd":
        'IF EXIST "%dp0%\\node.exe" (\r\n)\r\n"%_prog%"  "%dp0%\\node_modules\\watchdeck\\dist\\cli.js" %*\r\n',
      "C:/npm/node_modules/watchdeck/dist/cli.js": "",
    }),
  ),
)
