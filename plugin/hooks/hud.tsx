import type { EngineInterface, On, RenderInput } from "claude-code"
import type { Lines } from "../contract/Hud.ts"
import { app } from "./app.ts"

/** The host calls the terminal's own colours `ansi:red` and `ansi:redBright`. */
const hostColour = (colour: string | undefined): string | undefined =>
  colour === undefined || colour.startsWith("#")
    ? colour
    : `ansi:${colour.replace("gray", "brightBlack").replace(/^bright(\w+)/, (_, name) => `${name.toLowerCase()}Bright`)}`

function rows($: EngineInterface, e: RenderInput, lines: Lines, wrap: "wrap" | "truncate") {
  const { Text } = $.ui.resolve(e)
  return lines.map((line) => (
    <Text wrap={wrap}>
      {line.map(({ text, color, background, bold, dim }) => (
        <Text color={hostColour(color)} backgroundColor={hostColour(background)} bold={bold} dimColor={dim}>
          {text}
        </Text>
      ))}
    </Text>
  ))
}

export function hud(on: On): void {
  on("session.start", {}, async ($, e, next) => {
    await app($).hud.connect({
      usage: (withBreakdown) => $.session.usage(withBreakdown ? { breakdown: "summary" } : {}),
      model: () => $.session.model(),
    })
    return next(e)
  })

  on("ui.render", { component: "StatusLine" }, async ($, e, next) => {
    const lines = await app($).hud.statusLine(e.props.columns)
    if (lines.length === 0) return next(e)
    const { Box } = $.ui.resolve(e)
    return (
      <Box flexDirection="column">
        {rows($, e, lines, "truncate")}
        {await next(e)}
      </Box>
    )
  })

  on("ui.render", { component: "AbovePrompt" }, async ($, e, next) => {
    const lines = e.props.hasSurvey ? [] : await app($).hud.band()
    if (lines.length === 0) return next(e)
    const { Box } = $.ui.resolve(e)
    return (
      <Box flexDirection="column">
        {rows($, e, lines, "wrap")}
        {await next(e)}
      </Box>
    )
  })

  on("prompt.submit", {}, async ($, e, next) => {
    if (e.command) return next(e)
    await app($).hud.beforePrompt()
    const context = await app($).session.takeContext()
    return next(context.length === 0 ? e : { ...e, context: [...(e.context ?? []), ...context] })
  })
}
