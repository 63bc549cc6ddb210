import { assert, describe, it } from "vitest"
import { files } from "../../scripts/docs/settings.ts"
import * as GateSettings from "../../src/domain/gate/GateSettings.ts"
import * as GeneralSettings from "../../src/domain/settings/GeneralSettings.ts"
import * as Setting from "../../src/domain/settings/Setting.ts"
import * as SettingSources from "../../src/domain/settings/SettingSources.ts"
import * as SettingsView from "../../src/domain/settings/SettingsView.ts"
import * as SettingValue from "../../src/domain/settings/SettingValue.ts"
import * as AllSettings from "../../src/features/AllSettings.ts"
import * as Sandbox from "../support/Sandbox.ts"

const sources = ({ variables = {}, rows = {}, user = {}, repository = {} }) => ({
  variables,
  rows: { _tag: "Read", place: "rows", values: rows },
  user: { _tag: "Read", place: "user", values: user },
  repository: { _tag: "Read", place: "repository", values: repository },
})

describe("which value holds", () => {
  const [variables, rows, user] = [{ WATCHDECK_LANGUAGE: "de" }, { language: "en" }, { language: "de" }]
  it.each([
    [{ variables, rows, user }, "de", "WATCHDECK_LANGUAGE"],
    [{ rows, user }, "en", "rows"],
    [{ rows: { language: "" }, user }, "de", "user"],
    [{ repository: user }, "auto", "default"],
  ])("ranks %j", (given, value, origin) =>
    assert.deepStrictEqual(Setting.resolve(GeneralSettings.language, sources(given)), { value, origin, problems: [] }),
  )

  it("keeps what tightens the gates in a file that does not parse, and nothing else", () => {
    const broken = (text: string) => ({ ...sources({}), user: SettingSources.parse("user", text) })
    const strict = broken('{"profile": "strict" "outwardHeadless": "deny", "language": "de"')
    const values = [GateSettings.profile, GateSettings.outwardHeadless, GeneralSettings.language].map(
      (it) => Setting.resolve(it, strict).value,
    )
    assert.deepStrictEqual(values, ["strict", "deny", "auto"])
    assert.strictEqual(Setting.resolve(GateSettings.profile, broken('{"profile": "relaxed"')).value, "balanced")
  })

  it("lets the environment and the repository tighten the profile and never loosen it", () => {
    const order = ["relaxed", "balanced", "strict"]
    for (const [own, variable, repository] of order.flatMap((a) => order.flatMap((b) => order.map((c) => [a, b, c])))) {
      const given = {
        user: { profile: own },
        variables: { WATCHDECK_PROFILE: variable },
        repository: { profile: repository },
      }
      const strictest = order.findLast((profile) => [own, variable, repository].includes(profile))
      assert.strictEqual(Setting.resolve(GateSettings.profile, sources(given)).value, strictest)
    }
  })

  it("does not let a repository allow headless outward calls", () => {
    const given = {
      user: { outwardHeadless: "deny" },
      repository: { outwardHeadless: "allow" },
      variables: { WATCHDECK_OUTWARD_HEADLESS: "allow" },
    }
    assert.strictEqual(Setting.resolve(GateSettings.outwardHeadless, sources(given)).value, "deny")
  })

  it("names file, key and allowed values for a wrong value, and switches no gate off", () => {
    const given = sources({ rows: { strictness: "off" }, user: { profile: "strict", outwardHeadless: "never" } })
    assert.strictEqual(Setting.resolve(GateSettings.profile, given).value, "strict")
    assert.strictEqual(Setting.resolve(GateSettings.outwardHeadless, given).value, "deny")
    assert.deepStrictEqual(SettingsView.problems(AllSettings.all, given), [
      'rows: "profile" cannot be "off". Allowed: relaxed, balanced, strict.',
      'user: "outwardHeadless" cannot be "never". Allowed: allow, deny.',
    ])
  })

  it("reports keys that have no effect", () =>
    assert.deepStrictEqual(
      SettingsView.problems(AllSettings.all, sources({ user: { profil: "strict" }, repository: { language: "de" } })),
      [
        'user: "profil" has no effect. Did you mean "profile"?',
        'repository: "language" has no effect. A repository can only tighten the gates.',
      ],
    ))
})

describe("a list", () => {
  const list = Setting.make({
    key: "sizes",
    about: "",
    value: SettingValue.list(SettingValue.integer(1, 9)),
    default: [],
  })

  it("keeps its good entries", () =>
    assert.deepStrictEqual(Setting.resolve(list, sources({ user: { sizes: [1, "x", "2"] } })).value, [1, 2]))

  it.each([[["1", "2"]], [["[1, 2]"]]])("is typed as %j", (words) =>
    assert.deepStrictEqual(SettingsView.parse(list, words).success, [1, 2]),
  )
})

describe("the list of settings", () => {
  it("has no key twice, and each default is a valid value", () => {
    const keys = AllSettings.all.flatMap(({ key, aliases = [] }) => [key.toLowerCase(), ...aliases])
    assert.deepStrictEqual(keys.map(SettingSources.fold), keys)
    assert.deepStrictEqual([...new Set(keys)], keys)
    for (const setting of AllSettings.all.filter((one) => (one.default ?? "") !== ""))
      assert.deepStrictEqual(Setting.decode(setting, setting.default).success, setting.default, setting.key)
  })

  it("gives the JSON Schema its types", () =>
    assert.deepInclude(JSON.parse(files["plugin/config.schema.json"]).properties.profile, {
      enum: ["relaxed", "balanced", "strict"],
      default: "balanced",
    }))
})

describe("watchdeck config", () => {
  const clean = '{\n  "profile": "strict"\n}\n'
  const utf16 = Buffer.from(`\ufeff${clean}`, "utf16le")
  it.each([
    ["a BOM and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
    ["comments", '// mine\n{ /* why */ "profile": "strict" // because\n}'],
    ["a trailing comma", '{ "profile": "strict", }'],
    ["other letter case and German", '{ "PROFILE": " Streng " }'],
    ["UTF-16LE", utf16],
    ["UTF-16BE", Buffer.from(utf16).swap16()],
  ])("reads and changes a file with %s", (_, text) => {
    const { cli, write, home } = Sandbox.make()
    write(`${home}/.config/watchdeck/config.json`, text)
    assert.include(cli(["config", "get", "profile"]), { stdout: "strict\n", stderr: "", status: 0 })
    assert.strictEqual(JSON.parse(cli(["config", "set", "profile", "Relaxed", "--json"]).stdout).value, "relaxed")
  })

  it("lists origins and problems, and tells when a change is overridden", () => {
    const { cli, write, configure, project } = Sandbox.make()
    const file = configure({ language: "fr" })
    write(".watchdeck.json", '{"profile": "strict"}')
    const { settings, problems } = JSON.parse(cli(["config", "--json"]).stdout)
    assert.include(settings[0], { key: "profile", value: "strict", origin: `${project}/.watchdeck.json` })
    assert.deepStrictEqual(problems, [`${file}: "language" cannot be "fr". Allowed: auto, en, de.`])
    assert.include(cli(["config", "set", "profile", "relaxed"]).stderr, ".watchdeck.json overrides it")
    assert.match(cli(["config", "unset", "language"]).stdout, /^language +auto +default\n$/)
    assert.strictEqual(cli(["config", "path"]).stdout, `${file}\n`)
  })

  it("exits with 2 on a wrong key or value, and with 1 on a broken file", () => {
    const { cli, write, home } = Sandbox.make()
    assert.include(cli(["config", "get", "nonsense"]), { status: 2, stdout: "" })
    assert.include(cli(["config", "set", "profile", "off"]), { status: 2, stdout: "" })
    write(`${home}/.config/watchdeck/config.json`, "{")
    assert.include(cli(["config", "set", "profile", "strict"]), { status: 1, stdout: "" })
  })
})
