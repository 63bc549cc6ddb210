import * as Effect from "effect/Effect"
import type { Request } from "../../domain/gate/Evaluation.ts"
import * as ExplainInput from "../../domain/gate/ExplainInput.ts"
import * as ExplainView from "../../domain/gate/ExplainView.ts"
import * as GatePolicy from "../../domain/gate/GatePolicy.ts"
import type { Class, Profile } from "../../domain/gate/Profile.ts"
import type { Example } from "../../domain/gate/Rule.ts"
import * as Trace from "../../domain/gate/Trace.ts"
import { Environment } from "../../services/Environment.ts"
import * as Edits from "../sessions/Edits.ts"
import * as Gate from "./Gate.ts"

/** Whether a file that is at risk would be saved. The settings for snapshots decide that. */
export type IsSaved = (path: string) => boolean

export const explain = Effect.fnUntraced(function* (call: Request, profile: Profile, isSaved: IsSaved = () => true) {
  const peerEdits = yield* Edits.exceptSince((yield* Environment).variables.CLAUDE_CODE_SESSION_ID ?? null, 0)
  const { value: evaluation, measured } = yield* Gate.evaluate({ ...call, peerEdits }, (it) => it)
  const assessed = yield* Gate.assess(evaluation, call.tool)
  const { findings, exposure } = assessed.value
  // There is a probe for each file at risk, so of those facts only git's are shown, and only to explain a finding.
  const ofGit = findings.length === 0 ? [] : assessed.measured.filter(({ probe }) => probe._tag === "git")
  const { language } = yield* Gate.policy
  return Trace.explain(
    { ...evaluation, findings },
    exposure.saves.filter(isSaved),
    [...measured, ...ofGit],
    language,
    profile,
  )
})

/** The verdict for the terminal. It includes what an outward call would do, and what a destructive one would lose. */
export const report = Effect.fnUntraced(function* (call: Request, profile: Profile, isSaved?: IsSaved) {
  const explained = yield* explain(call, profile, isSaved)
  const has = (wanted: Class): boolean => explained.findings.some((finding) => finding.class === wanted)
  const forecast = has("outward") ? (yield* Gate.forecast(call)).lines : []
  const stake = has("destructive") ? (yield* Gate.stake(call)).lines : []
  return ExplainView.lines(explained, [...forecast, ...stake], call.cwd)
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
