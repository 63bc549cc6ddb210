import type { EngineInterface, On } from "claude-code"
import type { CarryHost } from "../contract/Carry.ts"
import { app } from "./app.ts"

function host($: EngineInterface): CarryHost {
  return {
    fork: (prompt, signal) => $.model.fork({ prompt }, { signal }),
    complete: (model, prompt, signal) => $.model.complete({ model, prompt, maxTokens: 8000 }, { signal }),
    isIdle: async () => (await $.session.info()).state?.status === "idle",
    draft: async () => (await $.prompt.read()).text,
    clear: async () => (await $.session.load({ messages: [] })).skip,
    submit: (text) => $.prompt.submit({ text }),
  }
}

export function carry(on: On): void {
  on("session.start", {}, ($, e, next) => {
    app($).carry.connect(host($))
    return next(e)
  })

  // The plugin's skills own these two names, and the host refuses to register them again. Answering here spares their model turn.
  on("command.run", { command: "watchdeck:handoff" }, async ($, e, next) => ({
    text: await app($).carry.handoff(host($), e.args, next.signal),
    isTextDisplayOnly: true,
  }))

  on("command.run", { command: "watchdeck:bypass-handoff" }, async ($, e) => ({
    text: await app($).carry.bypass(e.args),
    isTextDisplayOnly: true,
  }))

  on("ui.render", { component: "AbovePrompt" }, async ($, e, next) => {
    const countdown = app($).carry.countdown()
    if (countdown === undefined) return next(e)
    const { Box, Text, Button } = $.ui.resolve(e)
    return (
      <Box flexDirection="column">
        {await next(e)}
        <Box gap={1}>
          <Text bold>{countdown.line}</Text>
          <Button key="cancel-handoff" label={countdown.cancelLabel} onPress={() => app($).carry.cancel()} />
        </Box>
      </Box>
    )
  })
}
