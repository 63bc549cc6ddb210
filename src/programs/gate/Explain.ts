import * as Effect from "effect/Effect"
import * as Batch from "../../domain/gate/Batch.ts"
import type { Request } from "../../domain/gate/Evaluation.ts"
import * as Policy from "../../domain/gate/Policy.ts"
import type { Profile } from "../../domain/gate/Profile.ts"
import * as Report from "../../domain/gate/Report.ts"
import type { Example } from "../../domain/gate/Rule.ts"
import * as Trace from "../../domain/gate/Trace.ts"
import * as Judge from "./Judge.ts"

export const explain = Effect.fnUntraced(function* (call: Request, profile: Profile) {
  const { value, measured } = yield* Judge.evaluate(call, (evaluation) => evaluation)
  return Trace.explain(value, measured, (yield* Judge.policy).language, profile)
})

/** For a person, with what an outward call would do. */
export const report = Effect.fnUntraced(function* (call: Request, profile: Profile) {
  const explained = yield* explain(call, profile)
  const isOutward = explained.findings.some((finding) => finding.class === "outward")
  return Report.lines(explained, isOutward ? (yield* Judge.forecast(call)).lines : [], call.cwd)
})

/** A sentence for each of the user's rules that disagrees with its own examples, and each exception that names no rule. */
export const problems = Effect.fnUntraced(function* (cwd: string) {
  const policy = yield* Judge.policy
  const fires = (id: string, example: Example) =>
    Effect.map(
      Judge.evaluate(Batch.request("Bash", String(example), cwd, cwd), ({ matches }) => matches),
      ({ value }) => value.some(({ finding }) => finding.rule === id),
    )
  const found: Array<string> = []
  for (const { id, origin, docs } of policy.rules) {
    for (const example of docs?.matches ?? [])
      if (!(yield* fires(id, example)))
        found.push(`${origin}: rule ${id} does not match its example: ${String(example)}`)
    for (const example of docs?.ignores ?? [])
      if (yield* fires(id, example))
        found.push(`${origin}: rule ${id} matches what it should ignore: ${String(example)}`)
  }
  return [...found, ...Policy.strayExceptions(policy)]
})
