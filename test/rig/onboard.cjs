// Has Claude Code skip its onboarding, accept the placeholder key and trust the current folder.
const fs = require("node:fs")

const file = `${process.env.HOME}/.claude.json`
const state = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {}
state.hasCompletedOnboarding = true
state.customApiKeyResponses = { approved: [process.env.ANTHROPIC_API_KEY.slice(-20)], rejected: [] }
state.projects = {
  ...state.projects,
  [process.cwd()]: { ...state.projects?.[process.cwd()], hasTrustDialogAccepted: true },
}
fs.writeFileSync(file, JSON.stringify(state))
