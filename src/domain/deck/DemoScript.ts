/** The sample sessions of `watchdeck demo`, and what each does in turn. */
import type { Hold } from "../sessions/Request.ts"

export type Phase =
  | { readonly _tag: "Spend"; readonly status: "working" | "idle" | "error"; readonly seconds: number }
  /** Lasts until someone answers. */
  | { readonly _tag: "Ask"; readonly tool: string; readonly input: object; readonly hold: Hold | null }

/** `percent` is how full the context is at the start. The phases repeat without end. */
export type Script = readonly [project: string, branch: string, percent: number, subagents: number, ...Array<Phase>]

/** The sample sessions have run for this many seconds when the demo opens. */
export const HEAD_START = 420

const work = (seconds: number): Phase => ({ _tag: "Spend", status: "working", seconds })
const rest = (seconds: number): Phase => ({ _tag: "Spend", status: "idle", seconds })
const fail = (seconds: number): Phase => ({ _tag: "Spend", status: "error", seconds })
const ask = (tool: string, input: object, hold: Hold | null = null): Phase => ({ _tag: "Ask", tool, input, hold })

const RETRY = {
  file_path: "src/webhooks/retry.ts",
  old_string: `export const deliver = async (hook: Webhook) => {
  for (let attempt = 0; attempt < 3; attempt++) {
    if ((await send(hook)).ok) return
    await sleep(1000)
  }
}`,
  new_string: `export const deliver = async (hook: Webhook) => {
  for (let attempt = 0; attempt < 6; attempt++) {
    if ((await send(hook)).ok) return
    await sleep(2 ** attempt * 500 + jitter())
  }
  await deadLetters.add(hook)
}`,
}

const STORAGE = {
  question: "Where should a guest's cart be kept?",
  header: "Storage",
  multiSelect: false,
  options: [
    { label: "In a signed cookie", description: "No server state, but only a few kilobytes" },
    { label: "In Redis", description: "Expires by itself after a week" },
    { label: "In Postgres", description: "Beside the orders, and in every backup" },
  ],
}

const MIGRATE = { command: "npm run db:migrate -- --to 0042_ledger && npm test", description: "Migrate, then test" }
const FETCH = { url: "https://example.com/api" }
const RESET: Hold = { lines: ["Discards the uncommitted changes in 3 files."], fingerprint: null }

export const all: ReadonlyArray<Script> = [
  ["payments", "fix/webhook-retry", 22, 0, work(372), ask("Edit", RETRY), work(20), rest(15)],
  ["ledger", "feat/double-entry", 45, 0, work(391), ask("Bash", MIGRATE), work(25), rest(10)],
  ["storefront", "feat/guest-cart", 9, 0, work(408), ask("AskUserQuestion", { questions: [STORAGE] }), work(30)],
  ["search", "perf/reindex", 31, 0, work(335), fail(120), work(40)],
  ["mobile", "chore/sdk-54", 62, 3, rest(60), work(395), rest(12)],
  ["infra", "main", 14, 0, rest(240), work(195), ask("Bash", { command: "git reset --hard origin/main" }, RESET)],
  ["docs", "docs/api-v2", 6, 1, work(90), rest(200), work(138), ask("WebFetch", FETCH)],
  ["analytics", "feat/funnels", 27, 0, work(250), rest(190)],
  ["design-kit", "main", 3, 0, work(80), rest(3600)],
]
