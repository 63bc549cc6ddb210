/** Draws the status line and the rows above the prompt, and passes on slash commands and button presses. */
import type { On } from "claude-code"
import { causeOf, request, tryRequest } from "./engine.ts"
import { host, PROFILE_ROW } from "./host.ts"
import type { Response, Row } from "./protocol.d.ts"

// The plugin's skills own these names, for hosts without mods. Answering here spares their model turn.
const COMMANDS = [
  "watchdeck:watchdeck",
  "watchdeck:handoff",
  "watchdeck:bypass-handoff",
  "watchdeck:profile",
  "watchdeck:undo",
]

async function carryOut({ text, save }: Response): Promise<string> {
  const reason = save && (await host.saveProfile(save.profile).catch(causeOf))
  return save && reason ? save.refusal.replace("%s", () => reason) : text
}

async function press(key: string): Promise<void> {
  const response = await tryRequest("press", key)
  if (response) await host.methods.toast(await carryOut(response), new AbortController().signal)
}

export function ui(on: On): void {
  on("command.run", { command: COMMANDS }, async (_$, e, next) => ({
    text: await request("command", { name: e.command.replace("watchdeck:", ""), args: e.args }, next.signal).then(
      carryOut,
      (error) => `watchdeck did not finish this command: ${causeOf(error)}`,
    ),
    isTextDisplayOnly: true,
  }))

  // The row is empty while config.json or the default decides, so its label names the profile in force.
  on("config.describe", { key: PROFILE_ROW }, async (_$, e, next) => {
    const [row, ours] = await Promise.all([next(e), tryRequest("profileName", null)])
    return ours === undefined ? row : { ...row, label: `${row.label} (${ours})` }
  })

  // As text, the line is drawn exactly as a command's would be, in the terminal's own colours.
  on("ui.render", { component: "StatusLine" }, async (_$, e, next) => {
    const { columns, text: theirs } = e.props
    const text = await tryRequest("statusLine", { columns, theirs })
    return next(text === undefined ? e : { ...e, props: { ...e.props, text } })
  })

  on("ui.render", { component: "AbovePrompt" }, async ($, e, next) => {
    const band = await tryRequest("band", { columns: e.props.bodyColumns, hasSurvey: e.props.hasSurvey })
    if (band === undefined || band.above.length + band.below.length === 0) return next(e)
    const { Box, Button, Text } = $.ui.resolve(e)
    const draw = ({ text, buttons = [], hint, ...style }: Row) => (
      <Box columnGap={band.isQuestion ? 2 : 1} flexWrap="wrap">
        <Text {...style}>{text}</Text>
        {buttons.map((button) => (
          <Button {...button} onPress={() => void press(button.key)} />
        ))}
        {hint !== undefined && <Text dimColor>{hint}</Text>}
      </Box>
    )
    return (
      <Box flexDirection="column">
        {band.above.map(draw)}
        {!band.isQuestion && (await next(e))}
        {band.below.map(draw)}
      </Box>
    )
  })
}
