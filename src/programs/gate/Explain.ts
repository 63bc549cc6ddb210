import * as Effect from "effect/Effect"
import type { Request } from "../../domain/gate/Evaluation.ts"
import * as ExplainInput from "../../domain/gate/ExplainInput.ts"
import * as ExplainView from "../../domain/gate/ExplainView.ts"
import * as GatePolicy from "../../domain/gate/GatePolicy.ts"
import type { Profile } from "../../domain/gate/Profile.ts"
import type { Example } from "../../domain/gate/Rule.ts"
import * as Trace from "../../domain/gate/Trace.ts"
import * as Gate from "./Gate.ts"

export const explain = Effect.fnUntraced(function* (call: Request, profile: Profile) {
  const { value, measured } = yield* Gate.evaluate(call, (evaluation) => evaluation)
  return Trace.explain(value, measured, (yield* Gate.policy).language, profile)
})

/** The verdict for the terminal. For an outward call, it includes what the call would do. */
export const report = Effect.fnUntraced(function* (call: Request, profile: Profile) {
  const explained = yield* explain(call, profile)
  const isOutward = explained.findings.some((finding) => finding.class === "outward")
  return ExplainView.lines(explained, isOutward ? (yield* Gate.forecast(call)).lines : [], call.cwd)
})

/** Warnings about the user's rules: bad patterns, examples that fail, and exceptions that name no rule. */
export const problems = Effect.fnUntraced(function* (cwd: string) {
  const policy = yield* Gate.policy
  const fires = (id: string, example: Example) => {
    const { tool, command } = ExplainInput.example(String(example))
    return Effect.map(
      Gate.evaluate(ExplainInput.request(tool, command, cwd, cwd), ({ matches }) => matches),
      ({ value }) => value.some(({ finding }) => finding.rule === id),
    )
  }
  const found = [...GatePolicy.badPatterns(policy)]
  for (const { id, origin, docs } of policy.rules) {
    for (const example of docs?.matches ?? [])
      if (!(yield* fires(id, example)))
        found.push(`${origin}: rule ${id} does not match its example: ${String(example)}`)
    for (const example of docs?.ignores ?? [])
      if (yield* fires(id, example))
        found.push(`${origin}: rule ${id} matches what it should ignore: ${String(example)}`)
  }
  return [...found, ...GatePolicy.strayExceptions(policy)]
})
