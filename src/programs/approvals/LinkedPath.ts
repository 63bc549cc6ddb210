/** Keeps a symbolic link from hiding a file from a `deny` or `ask` rule. */
import * as Effect from "effect/Effect"
import type { ApprovalRules } from "../../domain/approvals/ApprovalRules.ts"
import * as AutoApproval from "../../domain/approvals/AutoApproval.ts"
import * as Path from "../../domain/base/Path.ts"
import * as ToolCall from "../../domain/claude/ToolCall.ts"
import type { Request } from "../../domain/sessions/Request.ts"
import { Environment } from "../../services/Environment.ts"
import * as RealPath from "../base/RealPath.ts"

/** Tries the rules on a file's real path, and on the paths by which the home folder and the project reach it. */
export const objection = Effect.fnUntraced(function* (request: Request, rules: ApprovalRules) {
  const call = ToolCall.decode(request)
  if (call._tag !== "Read" && call._tag !== "Edit") return undefined
  const { folders } = yield* Environment
  const written = Path.resolve(request.cwd, Path.expand(call.path, folders.home))
  // Opening a network share would send it the user's login.
  if (Path.isOnShare(written)) return undefined
  const real = yield* RealPath.of(written)
  const paths = [real]
  for (const folder of [folders.home, request.project]) {
    const rest = Path.below(yield* RealPath.of(folder), real, folders.platform)
    if (rest !== undefined) paths.push(Path.join(folder, rest))
  }
  return paths
    .map((path) => ({ ...request, input: { file_path: path, notebook_path: path } }))
    .map((other) => AutoApproval.rule(other, rules, false, folders))
    .find(({ _tag }) => _tag === "Review")
})
