import * as Effect from "effect/Effect"
import * as Catalogue from "../../domain/gate/Catalogue.ts"
import type { Profile } from "../../domain/gate/Profile.ts"
import type { Example } from "../../domain/gate/Rule.ts"
import * as Trace from "../../domain/gate/Trace.ts"
import * as Judge from "./Judge.ts"

/** The call that a tool would make for a command line, or for a file tool, a path. */
export const request = (tool: string, text: string, cwd: string, project: string): Judge.Request => ({
  tool,
  input: { command: text, file_path: text, path: text, notebook_path: text },
  cwd,
  project,
})

export const explain = Effect.fnUntraced(function* (call: Judge.Request, profile: Profile) {
  const { value, measured } = yield* Judge.evaluate(call, (evaluation) => evaluation)
  return Trace.explain(value, measured, (yield* Judge.policy).language, profile)
})

/** A sentence for each of the user's rules that disagrees with its own examples, and each exception that names no rule. */
export const problems = Effect.fnUntraced(function* (cwd: string) {
  const { rules, exceptions } = yield* Judge.policy
  const fires = (id: string, example: Example) =>
    Effect.map(
      Judge.evaluate(request("Bash", String(example), cwd, cwd), ({ matches }) => matches),
      ({ value }) => value.some(({ finding }) => finding.rule === id),
    )
  const found: Array<string> = []
  for (const { id, origin, docs } of rules) {
    for (const example of docs?.matches ?? [])
      if (!(yield* fires(id, example)))
        found.push(`${origin}: rule ${id} does not match its example: ${String(example)}`)
    for (const example of docs?.ignores ?? [])
      if (yield* fires(id, example))
        found.push(`${origin}: rule ${id} matches what it should ignore: ${String(example)}`)
  }
  const ids = new Set([...Catalogue.builtIn, ...rules].map(({ id }) => id.toLowerCase()))
  const unknown = exceptions.filter(({ value }) => !ids.has(value.toLowerCase()))
  return [
    ...found,
    ...unknown.map(({ value, origin }) => `${origin}: exception ${value} names no rule that can be switched off`),
  ]
})
