/** What Claude Code's own `ExitWorktree` puts at risk. It removes the worktree and its branch without a shell. */
import * as Effect from "effect/Effect"
import * as Path from "../../domain/base/Path.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import type { Request } from "../../domain/gate/Evaluation.ts"
import * as Assessment from "../../domain/gate/loss/Assessment.ts"
import { Git } from "../../services/Git.ts"

export const isRemoval = ({ tool, input }: Request): boolean =>
  tool === "ExitWorktree" && ToolCall.field(input, "action") === "remove"

/** Ignored files go too, with or without `discard_changes`. */
export const assess = ({ tool, cwd }: Request): Effect.Effect<Assessment.Assessment, never, Git> =>
  Effect.map(
    Git.use((git) => git.checkout(cwd)),
    (checkout) => {
      const unmeasured = Assessment.unmeasured(tool, [])
      if (checkout === undefined || Path.parent(checkout.commonDir) === checkout.root) return unmeasured
      const { root, commonDir, branch } = checkout
      const hasMain = Path.name(commonDir) === ".git"
      const repositories =
        hasMain && branch ? [{ root: Path.parent(commonDir), tips: [`refs/heads/${branch}`], keeps: [] }] : []
      return { ...unmeasured, exposure: { ...unmeasured.exposure, saves: [root], repositories } }
    },
  )
