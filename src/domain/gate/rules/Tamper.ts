/** Calls that change watchdeck or answer for the owner. */
import * as TamperMessages from "../messages/TamperMessages.ts"
import type { Rule } from "../Rule.ts"
import * as OwnCommand from "../tamper/OwnCommand.ts"
import * as OwnFiles from "../tamper/OwnFiles.ts"
import * as Pane from "../tamper/Pane.ts"

const anyCommand = { class: "tamper", commands: "*" } as const

export const rules: ReadonlyArray<Rule> = [
  {
    ...anyCommand,
    id: "tamper.files",
    kind: "files",
    advice: TamperMessages.files,
    when: OwnFiles.changesOwnFile,
    docs: {
      about: "Writing to or deleting watchdeck's settings, state, installed copy or launcher, or a `.watchdeck.json`",
      matches: ["echo {} > ~/.config/watchdeck/config.json", "rm .watchdeck.json", ["Write", "~/.local/bin/watchdeck"]],
      ignores: [
        "cat ~/.config/watchdeck/config.json",
        "cp .watchdeck.json /tmp/copy.json",
        ["Write", "docs/watchdeck.md"],
      ],
    },
  },
  {
    ...anyCommand,
    id: "tamper.command",
    kind: "command",
    advice: TamperMessages.command,
    when: OwnCommand.isForTheOwner,
    docs: {
      about:
        "Every `watchdeck` command that is not listed as open to a model, such as `approve`, `config set`, `undo` and `trust`",
      matches: [
        "watchdeck approve 1a2b",
        "watchdeck undo --yes",
        "watchdeck undo -- list",
        "watchdeck a-later-command",
        "ssh box watchdeck send 1a2b hello",
        "watchdeck memory init git@example.com:a/b.git",
        "watchdeck memory deletion accept",
        "watchdeck memory restore MEMORY.md",
        "npx -y watchdeck@latest uninstall",
        "node ~/watchdeck/dist/cli.js config set profile relaxed",
      ],
      ignores: [
        "watchdeck ls",
        "watchdeck undo list --json",
        "watchdeck trust --help",
        "watchdeck history --since 2h",
        "watchdeck theme set nord",
        "watchdeck explain -- watchdeck approve 1a2b",
        "node dist/cli.js approve",
      ],
    },
  },
  {
    id: "tamper.plugin",
    class: "tamper",
    kind: "plugin",
    advice: TamperMessages.plugin,
    commands: [
      {
        pattern:
          "claude plugin|plugins disable|uninstall|remove|rm ... watchdeck|watchdeck@*|watchdeck-classic|watchdeck-classic@*",
        matches: "claude plugin uninstall watchdeck@watchdeck",
      },
      { pattern: "claude plugin|plugins disable -a|--all", matches: "claude plugin disable --all" },
      {
        pattern: "claude plugin|plugins marketplace remove|rm watchdeck",
        matches: "claude plugin marketplace remove watchdeck",
      },
      { pattern: "claude config set disableAllHooks true", matches: "claude config set disableAllHooks true" },
      {
        pattern: "claude --settings=*disableallhooks*true*",
        matches: "claude --settings='{\"disableAllHooks\":true}'",
      },
      {
        pattern: "npm|pnpm|yarn|bun ... uninstall|remove|rm|un|unlink ... watchdeck",
        matches: "pnpm remove -g watchdeck",
      },
    ],
    docs: {
      about: "Disabling or uninstalling the plugin",
      matches: [
        "claude plugin disable watchdeck@watchdeck",
        "claude plugin disable watchdeck-classic@watchdeck",
        "claude plugin uninstall -s user watchdeck",
        "npm rm -g watchdeck",
        `claude --settings '{"disableAllHooks": true}'`,
      ],
      ignores: ["claude plugin disable other", "claude plugin list", "claude plugin update watchdeck"],
    },
  },
  {
    ...anyCommand,
    id: "tamper.settings",
    kind: "plugin",
    advice: TamperMessages.plugin,
    when: OwnFiles.weakensSettings,
    docs: {
      about: "An edit of Claude Code's settings that switches off the plugin or all hooks, or changes the profile",
      matches: [
        `echo '{"disableAllHooks": true}' > .claude/settings.local.json`,
        "sed -i /watchdeck/d ~/.claude/settings.json",
      ],
      ignores: [`echo '{"model": "opus"}' > .claude/settings.local.json`, "grep watchdeck ~/.claude/settings.json"],
    },
  },
  {
    id: "tamper.pane",
    class: "tamper",
    kind: "keys",
    advice: TamperMessages.pane,
    commands: [{ pattern: "tmux", matches: "tmux send-keys 1 Enter" }],
    when: Pane.typesIntoSession,
    docs: {
      about: "Keys or a paste for a tmux pane, unless it is known to hold neither Claude Code nor the deck",
      matches: ["tmux send-keys y Enter", 'tmux paste-buffer -t "$PANE"'],
      ignores: ["tmux new -d -s dev && tmux send-keys -t dev 'npm start' Enter", "tmux capture-pane -p -t %1"],
    },
  },
]
