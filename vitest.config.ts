import { availableParallelism } from "node:os"
import { join } from "node:path"
import { defineConfig } from "vitest/config"
import { BaseSequencer, type TestSpecification } from "vitest/node"

// Each test file and each run of the CLI is a new process. They share the code that Node has compiled.
process.env.NODE_COMPILE_CACHE ??= join(import.meta.dirname, "node_modules/.cache/node")

const cores = availableParallelism()

/** Vitest starts with the largest files. These are small but slow, and would keep one worker busy after the others. */
const SLOW = [
  "e2e/Drivers",
  "faults/Faults",
  "gate/Corpus",
  "memory/Converge",
  "memory/Kill",
  "services/SharedFiles",
  "snapshots/Property",
]

const isSlow = ({ moduleId }: TestSpecification) => SLOW.some((name) => moduleId.endsWith(`/test/${name}.test.ts`))

class SlowFirst extends BaseSequencer {
  override async sort(files: Array<TestSpecification>) {
    return (await super.sort(files)).toSorted((one, other) => Number(isSlow(other)) - Number(isSlow(one)))
  }
}

export default defineConfig({
  test: {
    setupFiles: ["test/support/setup.ts"],
    // Node loads the TypeScript itself, which is faster than Vite. Modules cannot be mocked.
    experimental: { viteModuleRunner: false, nodeLoader: false },
    // Many tests start git, Node or Claude Code, on machines that may be busy.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    sequence: { sequencer: SlowFirst },
    // The end-to-end tests depend on timing, so they run after the others, with few enough workers to stay responsive.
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
          maxWorkers: cores + 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
})
