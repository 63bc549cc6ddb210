/** Holds the source to its layers, and to the order of its subjects. docs/architecture.md explains both. */
import { defineConfig, type OxlintOverride } from "oxlint"

/** A subject imports only from those before it, in src/domain and src/programs alike. */
export const SUBJECTS: ReadonlyArray<string> = [
  "base",
  "claude",
  "settings",
  "shell",
  "shield",
  "sessions",
  "gate",
  "snapshots",
  "guard",
  "approvals",
  "conversation",
  "terminal",
  "notify",
  "orchestrator",
  "status-line",
  "handoff",
  "memory",
  "steering",
  "machines",
  "deck",
  "install",
  "doctor",
]

const UP = "^(\\.\\./)+"
const ENTRY_POINTS = `${UP}((cli|hook|features)/|[a-z]+\\.ts$)`
const PURE_MODULES = [
  "Array",
  "Data",
  "Effect",
  "Match",
  "Option",
  "Order",
  "Predicate",
  "Record",
  "Result",
  "Schema",
  "SchemaGetter",
  "SchemaIssue",
  "encoding",
]

const laterSubjects = (subject: string): Array<{ regex: string; message: string }> =>
  SUBJECTS.slice(SUBJECTS.indexOf(subject) + 1).map((later) => ({
    regex: `${UP}(domain/)?${later}/`,
    message: `${later} comes after ${subject}. Move the code, or have an entry point pass it in.`,
  }))

export default defineConfig({
  plugins: ["typescript", "import"],
  ignorePatterns: ["dist", "plugin/dist"],
  rules: {
    "import/no-cycle": "error",
    "no-control-regex": "off",
    "typescript/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    "typescript/no-floating-promises": "error",
  },
  overrides: [
    {
      files: ["src/**"],
      rules: {
        "typescript/no-explicit-any": "error",
        "typescript/no-non-null-assertion": "error",
        "typescript/consistent-type-assertions": ["error", { assertionStyle: "never" }],
        "no-restricted-imports": ["error", { paths: ["effect"] }],
      },
    },
    {
      // The bridge has no Schema to decode with, and only Claude Code knows its types: see scripts/check-bridge.sh.
      files: ["src/bridge/**"],
      rules: {
        "typescript/consistent-type-assertions": "off",
        "typescript/no-redundant-type-constituents": "off",
        "typescript/no-meaningless-void-operator": "off",
        "no-restricted-imports": ["error", { patterns: [{ regex: "^(@?effect|node:|\\.\\./\\w)" }] }],
      },
    },
    {
      files: ["src/services/**"],
      rules: {
        "no-restricted-imports": [
          "error",
          { paths: ["effect"], patterns: [{ regex: `/programs/|${ENTRY_POINTS}|^\\.\\./\\.\\./engine/` }] },
        ],
      },
    },
    ...SUBJECTS.flatMap((subject): Array<OxlintOverride> => [
      {
        files: [`src/programs/${subject}/**`],
        rules: {
          "import/no-nodejs-modules": "error",
          "no-restricted-globals": ["error", "process", "Date", "fetch", "console"],
          "no-restricted-imports": [
            "error",
            {
              paths: ["effect"],
              patterns: [
                { regex: `^@effect/platform-node|/services/\\w+/|${ENTRY_POINTS}|${UP}engine/` },
                ...laterSubjects(subject),
              ],
            },
          ],
        },
      },
      {
        files: [`src/domain/${subject}/**`],
        rules: {
          "import/no-nodejs-modules": "error",
          "no-restricted-globals": [
            "error",
            "process",
            "Date",
            "fetch",
            "console",
            "performance",
            "crypto",
            "setTimeout",
            "setInterval",
            "globalThis",
          ],
          "no-restricted-properties": ["error", { object: "Math", property: "random" }],
          "no-restricted-imports": [
            "error",
            {
              paths: [{ name: "effect/Effect", allowImportNames: ["succeed"] }],
              patterns: [
                { regex: `/(services|programs)/|${ENTRY_POINTS}|${UP}engine/` },
                { regex: "/tui/", message: "The deck's model must not depend on its terminal view." },
                { group: ["@effect/**", "effect", "effect/**", ...PURE_MODULES.map((name) => `!effect/${name}`)] },
                ...laterSubjects(subject),
              ],
            },
          ],
        },
      },
    ]),
  ],
})
