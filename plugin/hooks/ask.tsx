/** Puts a question to the owner: in the host's own dialog, or above the prompt where that one is switched off. */
import type { EngineInterface, On } from "claude-code"
import type { Question } from "../contract/Port.ts"
import type { SessionApi } from "../contract/Session.ts"
import { nap } from "./nap.ts"

/** The host's only sign that a person closed the dialog. Its other refusals mean that none was shown. */
const DISMISSED = /^The user (doesn't|does not) want|interrupted by user/i

interface Posted {
  readonly question: Question
  /** Part of each button's key, so that a press meant for one question cannot answer the next. */
  readonly serial: number
  answer?: string
}

/** Oldest first; only that one is drawn. */
const posted = new Set<Posted>()
let serial = 0

// A pane would have the focus, but the host opens none unasked below 144 columns.
async function askInBand(
  $: EngineInterface,
  question: Question,
  signal: AbortSignal,
  session: SessionApi,
): Promise<string | undefined> {
  const entry: Posted = { question, serial: ++serial }
  posted.add(entry)
  $.ui.invalidate("ui.render")
  session.note({ _tag: "Waiting", on: "answer" })
  try {
    while (entry.answer === undefined && !signal.aborted)
      if (!(await nap($, 0.2)) && !signal.aborted) throw new Error("sleep could not run")
    return entry.answer
  } finally {
    posted.delete(entry)
    $.ui.invalidate("ui.render")
    session.note({ _tag: "Resumed", isBusy: true })
  }
}

// Unlike $.ui.ask, this form takes a signal, so a deadline can close the dialog.
export async function ask(
  $: EngineInterface,
  question: Question,
  signal: AbortSignal,
  session: SessionApi,
): Promise<string | undefined> {
  const input = { questions: [{ ...question, multiSelect: false }] }
  const { result, deny } = await $.agent.call({ tool: "AskUserQuestion", input }, { signal })
  // The dontAsk mode and --disallowedTools both take the dialog away.
  if (deny !== undefined && !signal.aborted && !DISMISSED.test(deny)) return askInBand($, question, signal, session)
  return (result as { answers?: Record<string, string> } | undefined)?.answers?.[question.question]
}

export function questionBand(on: On): void {
  on("ui.render", { component: "AbovePrompt" }, ($, e, next) => {
    const [entry] = posted
    if (entry === undefined) return next(e)
    const { Box, Button, Text } = $.ui.resolve(e)
    const [title, ...body] = entry.question.question.split("\n").filter((line) => line !== "")
    // The buttons come first, since a low terminal cuts the band off at the bottom.
    return (
      <Box flexDirection="column">
        <Box columnGap={2} flexWrap="wrap">
          <Text bold color="warning">{`${entry.question.header}: ${title}`}</Text>
          {entry.question.options.map(({ label }, index) => (
            <Button
              key={`${entry.serial}-${index}`}
              label={label}
              hotkey={String(index + 1)}
              plain
              {...(index === 0 && { autoFocus: true })}
              onPress={() => void (entry.answer ??= label)}
            />
          ))}
        </Box>
        <Text>{body.join("\n")}</Text>
      </Box>
    )
  })
}
