import type { EngineInterface, On } from "claude-code"
import { app } from "./app.ts"

const ROW = "watchdeck.strictness"

function choose($: EngineInterface, word: string): Promise<string> {
  return app($).guard.chooseProfile(word, async (value) => (await $.config.set({ key: ROW, value })).deny)
}

export function profile(on: On): void {
  on("session.start", {}, async ($, e, next) => {
    const { command } = await app($).guard.labels()
    await $.command.register({ name: "profile", description: command, argumentHint: "[relaxed|balanced|strict]" })
    return next(e)
  })

  on("command.run", { command: "profile" }, async ($, e) => ({
    text: e.args.trim() === "" ? await app($).guard.explainProfile() : await choose($, e.args),
    isTextDisplayOnly: true,
  }))

  // The row is empty while config.json or the default decides.
  on("config.describe", { key: ROW }, async ($, e, next) => {
    const row = await next(e)
    return { ...row, label: `${row.label} (${(await app($).guard.labels()).profile})` }
  })

  // The buttons have no hotkeys, because a digit typed into the prompt would press one.
  on("ui.render", { component: "AbovePrompt" }, async ($, e, next) => {
    const offer = e.props.hasSurvey ? undefined : await app($).guard.offer()
    if (offer === undefined) return next(e)
    const { Box, Button, Text } = $.ui.resolve(e)
    return (
      <Box flexDirection="column">
        {await next(e)}
        <Box columnGap={1} flexWrap="wrap">
          <Text bold>{offer.title}</Text>
          {offer.choices.map(({ profile: name, label, isCurrent }) => (
            <Button
              key={name}
              label={label}
              variant={isCurrent ? "primary" : "secondary"}
              {...(isCurrent && { autoFocus: true })}
              onPress={async () => $.ui.toast(await choose($, name))}
            />
          ))}
          {offer.close !== undefined && <Button key="close" label={offer.close} onPress={app($).guard.closeOffer} />}
          <Text dimColor>{offer.hint}</Text>
        </Box>
      </Box>
    )
  })
}
