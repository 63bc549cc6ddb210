/** The JSON Schema of config.json and the reference page, both from the list of settings. */
import * as Schema from "effect/Schema"
import * as Setting from "../../src/domain/settings/Setting.ts"
import * as Settings from "../../src/domain/settings/Settings.ts"
import * as Stored from "../../src/domain/store/Stored.ts"

const properties = (setting: Setting.Setting<unknown>): ReadonlyArray<readonly [string, object]> => {
  const { schema } = Schema.toJsonSchemaDocument(setting.value.schema())
  return [
    [setting.key, { description: setting.about, ...schema, default: setting.default }],
    ...(setting.aliases ?? []).map(
      (alias) => [alias, { description: `Another name for \`${setting.key}\`.`, ...schema }] as const,
    ),
  ]
}

const jsonSchema = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: "watchdeck's config.json",
  type: "object",
  allowComments: true,
  allowTrailingCommas: true,
  properties: {
    $schema: { type: "string" },
    version: { description: "The format of this file.", type: "integer", default: Stored.VERSION },
    ...Object.fromEntries(Settings.all.flatMap(properties)),
  },
}

const code = (text: string): string => `\`${text}\``

const row = (setting: Setting.Setting<unknown>): string => {
  const notes = [
    setting.about,
    ...(setting.aliases ?? []).map((alias) => `Also spelled ${code(alias)}.`),
    ...(setting.variables?.length ? [`Environment: ${setting.variables.map(code).join(", ")}.`] : []),
  ]
  const cells = [
    code(setting.key) + (Setting.isGate(setting) ? " (gate)" : ""),
    setting.value.allowed,
    code(JSON.stringify(setting.default ?? null)),
    notes.join(" "),
  ]
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`
}

const sections = Object.entries(Settings.sections)
  .filter(([, settings]) => settings.length > 0)
  .map(
    ([title, settings]) =>
      `## ${title}\n\n| key | values | default | meaning |\n| --- | --- | --- | --- |\n${settings.map(row).join("\n")}`,
  )

const page = `<!-- Written by scripts/docs/settings.ts. Change that, then run: npm run docs -->

# Settings

Settings live in \`$XDG_CONFIG_HOME/watchdeck/config.json\` (by default under \`~/.config\`). Edit the file, or use:

\`\`\`sh
watchdeck config                      # every setting, its value, where that comes from, and any problem
watchdeck config get profile
watchdeck config set profile strict   # a list takes several values, or a JSON array
watchdeck config unset profile
watchdeck config path
\`\`\`

Each takes \`--json\`. The listing is \`{settings, problems}\`, and a setting is \`{key, value, origin, default, allowed}\`.
An unknown key or a wrong value exits with 2, a file that cannot be changed with 1.

## Which value holds

The first of these that has a valid value:

1. a command's flag, such as \`--profile\` or \`--theme\`
2. the environment
3. the plugin's row in Claude Code's \`/config\`
4. \`config.json\`
5. the default

\`config set\` also changes the \`/config\` row where that is filled in, so the two do not disagree.

Settings marked **gate** differ, because a repository can set environment variables. They start from 3, 4 or 5. The
environment and a \`.watchdeck.json\` at the root of the working copy can then tighten them, and never loosen them.
\`.watchdeck.json\` is heard for nothing else.

## The file

\`\`\`jsonc
{
  // Optional: completion and checks in an editor.
  "$schema": "../../.local/share/watchdeck/marketplace/plugin/config.schema.json",
  "profile": "strict"
}
\`\`\`

Comments, trailing commas, a byte order mark, CRLF and UTF-16 are accepted. Keys match in any letter case, with or
without \`_\` and \`-\`. The words of a choice match in any case too. A wrong value is reported with its file, its key and
the allowed values; the next source then decides. \`config set\` changes only the bytes of its own entry, keeps the
file's mode and writes through a symbolic link.

${sections.join("\n\n")}

## Limits

- A file that does not parse is reported, and its settings do not apply until it is mended. Only a stricter
  \`profile\` or \`outwardHeadless\` that can still be made out in it goes on holding.
- \`config set\` writes a UTF-16 file back as UTF-8 with a byte order mark. It refuses other encodings, and a file whose
  \`version\` is newer than ${Stored.VERSION}.
- The JSON Schema knows only the spellings on this page, so an editor marks \`"Strict"\` although it works.

## Stored files

| path | fields |
| --- | --- |
| \`<config folder>/config.json\` | \`version\` (optional) and the keys above |
| \`<working copy>/.watchdeck.json\` | gate settings |
| \`<Claude Code's folder>/settings.json\` | \`pluginConfigs["watchdeck@watchdeck"].options.strictness\` |
`

export const files = {
  "plugin/config.schema.json": `${JSON.stringify(jsonSchema, null, 2)}\n`,
  "docs/settings.md": page,
}
