import type { On } from "claude-code"
import { app } from "./app.ts"

/** The host spells `brightRed` as `redBright`. */
const hostColour = (colour: string | undefined): string | undefined =>
  colour?.replace(/^bright(\w+)/, (_, name) => `${name.toLowerCase()}Bright`)

export function hud(on: On): void {
  // As text, the line is drawn exactly as a command's would be, in the terminal's own colours.
  on("ui.render", { component: "StatusLine" }, async ($, e, next) =>
    next({ ...e, props: { ...e.props, text: await app($).hud.statusLine(e.props.columns, e.props.text) } }),
  )

  on("ui.render", { component: "AbovePrompt" }, async ($, e, next) => {
    const warnings = e.props.hasSurvey ? [] : await app($).hud.band(e.props.bodyColumns)
    if (warnings.length === 0) return next(e)
    const { Box, Text } = $.ui.resolve(e)
    return (
      <Box flexDirection="column">
        {warnings.map(({ text, color }) => (
          <Text color={hostColour(color)}>{text}</Text>
        ))}
        {await next(e)}
      </Box>
    )
  })
}
