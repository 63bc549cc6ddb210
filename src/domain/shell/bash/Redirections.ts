/** How Bash's redirections change a command's input and output. */
import type * as Syntax from "unbash"
import * as Command from "../Command.ts"
import type { Frame } from "../Reader.ts"
import * as Word from "../Word.ts"
import * as Expansion from "./Expansion.ts"

const SCREEN = /^\/dev\/(stderr|tty|fd\/2)$/
const STANDARD_OUTPUT = /^\/dev\/(stdout|fd\/1)$/

const applyOne = (frame: Frame, redirection: Syntax.Redirection, context: Expansion.Context): Frame => {
  if (redirection.type === "HereDoc") {
    const { parts, text } = redirection.body
    return { ...frame, input: { from: [], text: parts ? Expansion.joined(parts, context) : Word.literal(text) } }
  }
  if (redirection.target === undefined) return frame
  const target = Expansion.single(redirection.target, context)
  const { operator, descriptor } = redirection
  if (operator === "<<<") return { ...frame, input: { from: [], text: target } }
  if (operator === "<") {
    const path = frame.place === "local" ? Command.pathOf(target, frame.scope.folder) : undefined
    return { ...frame, input: { from: target.sources, file: target, path } }
  }
  if (operator === "<&" || STANDARD_OUTPUT.test(target.text)) return frame
  const isOutput =
    descriptor === undefined ? operator !== "<>" : descriptor.type === "FileDescriptor" && descriptor.value === 1
  if (SCREEN.test(target.text) || (operator === ">&" && /^(\d+|-)$/.test(target.text)))
    return isOutput && target.text !== "1" ? { ...frame, output: "shown" } : frame
  if (!context.reader.afford(frame.writes.length)) return frame
  const file = operator.endsWith(">>") || operator === "<>" ? { ...target, keepsContent: true } : target
  const writes = [...frame.writes, file]
  return isOutput ? { ...frame, writes, output: "file", isAppending: operator.endsWith(">>") } : { ...frame, writes }
}

export const apply = (redirections: ReadonlyArray<Syntax.Redirection>, context: Expansion.Context): Frame =>
  redirections.reduce((frame, redirection) => applyOne(frame, redirection, context), context.frame)
