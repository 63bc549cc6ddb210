/** The JSON Schema of config.json and the reference page, both from the list of settings. */
import * as Schema from "effect/Schema"
import * as Stored from "../../src/domain/base/Stored.ts"
import * as Setting from "../../src/domain/settings/Setting.ts"
import * as AllSettings from "../../src/features/AllSettings.ts"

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
    ...Object.fromEntries(AllSettings.all.flatMap(properties)),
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

const sections = Object.entries(AllSettings.sections)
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

Each command takes \`--json\`. The listing is \`{settings, problems}\`, and a setting is \`{key, value, origin, default, allowed}\`.
The exit status is 2 for an unknown key or an invalid value, and 1 if the file cannot be changed.

## Which value applies

A setting comes from the first of these sources that has a valid value:

1. a command's flag, such as \`--profile\` or \`--theme\`
2. the environment
3. the plugin's row in Claude Code's \`/config\`
4. \`config.json\`
5. the default

\`config set\` also changes the \`/config\` row unless that is empty, so the two do not disagree.

Settings marked **gate** work differently, because a repository can set environment variables. Their value comes from
source 3, 4 or 5. The environment and a \`.watchdeck.json\` at the root of the working copy can then make it stricter, but
never looser. All other settings in \`.watchdeck.json\` are ignored.

## The file

\`\`\`jsonc
{
  // Optional: completion and checks in an editor.
  "$schema": "../../.local/share/watchdeck/marketplace/plugin/config.schema.json",
  "profile": "strict"
}
\`\`\`

Comments, trailing commas, a byte order mark, CRLF and UTF-16 are accepted. Keys match in any letter case, with or
without \`_\` and \`-\`. Values from a fixed list, such as \`strict\`, match in any letter case too. An invalid value is
reported with its file, its key and the allowed values, and the next source is used instead. \`config set\` changes only
the entry that you name, keeps the file's permissions, and follows a symbolic link.

${sections.join("\n\n")}

## Limits

- A file that does not parse is reported, and its settings do not apply until you fix it. The exception is a
  stricter \`profile\` or \`outwardHeadless\`, which still applies if watchdeck can find it in the broken text.
- \`config set\` writes a UTF-16 file back as UTF-8 with a byte order mark. It refuses other encodings, and a file whose
  \`version\` is newer than ${Stored.VERSION}.
- The JSON Schema knows only the spellings on this page, so an editor flags \`"Strict"\` as an error although it works.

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
