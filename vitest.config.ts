import { availableParallelism } from "node:os"
import { join } from "node:path"
import { defineConfig } from "vitest/config"

// Each test file and each run of the CLI is a new process. They share the code that Node has compiled.
process.env.NODE_COMPILE_CACHE ??= join(import.meta.dirname, "node_modules/.cache/node")

const cores = availableParallelism()

export default defineConfig({
  test: {
    setupFiles: ["test/support/setup.ts"],
    // Node loads the TypeScript itself, which is faster than Vite. Modules cannot be mocked.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    // Many tests start git, Node or Claude Code, on machines that may be busy.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The end-to-end tests mostly wait, so they run after the others, with more workers.
    projects: [
      {
        extends: true,
        test: {
          name: "portable",
          include: ["test/**/*.test.ts"],
          exclude: ["test/e2e/**", "**/node_modules/**"],
          maxWorkers: cores + 1,
        },
      },
      {
        extends: true,
        test: {
          name: "e2e",
          include: ["test/e2e/**/*.test.ts"],
          maxWorkers: 2 * cores + 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
})
