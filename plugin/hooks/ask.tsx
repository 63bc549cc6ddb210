import type { EngineInterface } from "claude-code"
import type { Question } from "../contract/Port.ts"

// Unlike $.ui.ask, this form takes a signal, so a deadline can close the dialog.
export async function ask($: EngineInterface, question: Question, signal: AbortSignal): Promise<string | undefined> {
  const input = { questions: [{ ...question, multiSelect: false }] }
  const { result } = await $.agent.call({ tool: "AskUserQuestion", input }, { signal })
  return (result as { answers?: Record<string, string> } | undefined)?.answers?.[question.question]
}
