import type { On } from "claude-code"
import { app } from "./app.ts"

export function carry(on: On): void {
  // The plugin's skills own these two names, and the host refuses to register them again. Answering here spares their model turn.
  on("command.run", { command: "watchdeck:handoff" }, async ($, e, next) => ({
    text: await app($).carry.handoff(e.args, next.signal),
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
