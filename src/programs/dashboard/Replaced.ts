/** What a `Write` would replace. The deck reads it, so that no copy of the file is ever stored. */
import * as Effect from "effect/Effect"
import * as Request from "../../domain/deck/Request.ts"
import * as ToolInput from "../../domain/guard/ToolInput.ts"
import * as Path from "../../domain/host/Path.ts"
import * as Shield from "../../domain/shield/Shield.ts"
import { Environment } from "../../services/Environment.ts"
import { Files } from "../../services/Files.ts"
import * as Log from "../../services/Log.ts"

export const read = Effect.fnUntraced(
  function* (request: Request.Request) {
    const edit = request.tool === "Write" ? ToolInput.edit(request) : undefined
    if (edit === undefined) return undefined
    const path = Path.resolve(request.cwd, Path.expand(edit.path, (yield* Environment).folders.home))
    const text = yield* Files.use((files) => files.read(path, Request.MAX_INPUT_BYTES))
    // Different secrets get the same mask, so a line that changes could pass for unchanged.
    return request.fidelity === "exact" && Shield.find(text ?? "").length === 0 ? text : undefined
  },
  Log.orElseQuietly("The file that a call replaces is not shown.", undefined),
)
