/** The sample sessions of `watchdeck demo`, and what each does in turn. */
import type { Item } from "../sessions/Conversation.ts"
import type { Hold } from "../sessions/Request.ts"

export type Phase =
  | { readonly _tag: "Spend"; readonly status: "working" | "idle" | "error" | "lost"; readonly seconds: number }
  /** Lasts until someone answers. */
  | { readonly _tag: "Ask"; readonly tool: string; readonly input: object; readonly hold: Hold | null }

export interface Script {
  readonly project: string
  readonly branch: string
  /** How full the context is at the start. */
  readonly percent: number
  /** They repeat without end. */
  readonly phases: ReadonlyArray<Phase>
  readonly task: string
  /** What the session said and did after its task. */
  readonly items: ReadonlyArray<Item>
  /** The first `done` of them are completed, and the next is in progress. */
  readonly todos?: { readonly texts: ReadonlyArray<string>; readonly done: number }
  readonly subagents?: ReadonlyArray<string>
  readonly changes?: ReadonlyArray<Change>
}

export type Change = readonly [path: string, before: string, after: string]

export const FAILURE = "API Error: 529 Overloaded"

/** The sample sessions have run for this many seconds when the demo opens. */
export const HEAD_START = 420

const work = (seconds: number): Phase => ({ _tag: "Spend", status: "working", seconds })
const rest = (seconds: number): Phase => ({ _tag: "Spend", status: "idle", seconds })
const fail = (seconds: number): Phase => ({ _tag: "Spend", status: "error", seconds })
const lose = (seconds: number): Phase => ({ _tag: "Spend", status: "lost", seconds })
const reply = (text: string): Item => ({ _tag: "Reply", text })
const call = (tool: string, summary: string, outcome: "done" | "failed" | "open" = "done"): Item => ({
  _tag: "Call",
  tool,
  summary,
  outcome,
})
const ask = (tool: string, input: object, hold: Hold | null = null): Phase => ({ _tag: "Ask", tool, input, hold })

export const AFTER_PROMPT: ReadonlyArray<Phase> = [work(2), rest(3600)]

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

/** The file that the sample edit would change, below the home folder. */
export const EDITED = {
  path: `src/payments/${RETRY.file_path}`,
  text: `import { deadLetters } from "./deadLetters"\nimport { jitter, sleep } from "./time"\n\n${RETRY.old_string}\n`,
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
const RESET: Hold = { lines: ["Discards the uncommitted changes in 3 files."], fingerprint: null }

const FUNNEL = `export const steps = (events: Event[], funnel: Funnel) => {
  const byUser = Map.groupBy(events, (event) => event.user)
  return funnel.steps.map((step) => ({
    name: step.name,
    users: count(byUser, step),
  }))
}
`
const TIMED_FUNNEL = FUNNEL.replace("funnel: Funnel", "funnel: Funnel, window = days(7)").replace(
  "byUser, step),",
  "byUser, step, window),\n    median: medianTime(byUser, step),",
)

const FUNNEL_REPORT = `## Conversion windows

A funnel now counts a user only if they finish **within its window**, which is 7 days by default.

- \`steps()\` takes the window, and reports the median time for each step.
- The query uses the \`(user, time)\` index, so it reads each user's events once.

| events | before | after |
| --- | --- | --- |
| 100,000 | 1.9 s | 0.3 s |
| 5 million | 104 s | 11 s |

To try it:

\`\`\`sh
npm run funnel -- signup --window 3d
\`\`\`

Both remaining failures are about windows that span a change to daylight saving time. 2 tests still fail.`

export const all: ReadonlyArray<Script> = [
  {
    project: "payments",
    branch: "fix/webhook-retry",
    percent: 22,
    phases: [work(372), ask("Edit", RETRY), work(20), rest(15)],
    task: "Retry failed webhooks with a back-off, and keep those that never get through",
    items: [
      call("Grep", "deliver\\("),
      call("Read", "src/webhooks/retry.ts"),
      reply(
        "`deliver` tries three times, a second apart, and then **drops the webhook**. I will change two things:\n\n" +
          "1. Wait twice as long after each attempt, with some jitter.\n" +
          "2. Put what still fails into a dead-letter table, so that it can be sent again.",
      ),
      call("Write", "src/webhooks/deadLetters.ts"),
      call("Bash", "npm test -- webhooks"),
      reply("The table and its tests are in place. Now the retry loop itself."),
      call("Edit", "src/webhooks/retry.ts", "open"),
    ],
    todos: {
      texts: [
        "Find where webhooks are dropped",
        "Add a dead-letter table",
        "Back off between attempts",
        "Update the runbook",
      ],
      done: 2,
    },
    changes: [
      ["src/webhooks/deadLetters.ts", "", 'export const deadLetters = table<Webhook>("dead_letters")'],
      ["db/0017_dead_letters.sql", "", "create table dead_letters (like webhooks);"],
    ],
  },
  {
    project: "ledger",
    branch: "feat/double-entry",
    percent: 45,
    phases: [work(391), ask("Bash", MIGRATE), work(25), rest(10)],
    task: "Move the balances to double-entry bookkeeping",
    items: [call("Write", "db/0042_ledger.sql"), reply("The migration is written. I will run it, and then the tests.")],
    changes: [["db/0042_ledger.sql", "", "create table entries (debit bigint, credit bigint, cents bigint);"]],
  },
  {
    project: "storefront",
    branch: "feat/guest-cart",
    percent: 9,
    phases: [work(408), ask("AskUserQuestion", { questions: [STORAGE] }), work(30)],
    task: "Let guests fill a cart without signing in",
    items: [
      call("Read", "src/cart/Cart.ts"),
      reply("A cart belongs to an account today, so a guest's needs another place."),
    ],
  },
  {
    project: "search",
    branch: "perf/reindex",
    percent: 31,
    phases: [work(335), fail(120), work(40)],
    task: "Find out why a full reindex takes four hours",
    items: [call("Bash", "npm run reindex -- --profile"), call("Read", "reindex.cpuprofile", "failed")],
  },
  {
    project: "mobile",
    branch: "chore/sdk-54",
    percent: 62,
    phases: [rest(60), work(395), rest(12)],
    task: "Upgrade to SDK 54 and fix what breaks",
    items: [call("Bash", "npx expo install --fix"), reply("Three modules changed their API. A subagent takes each.")],
    todos: { texts: ["Upgrade the packages", "Port the three modules", "Build for both platforms"], done: 1 },
    subagents: ["Port the camera module", "Port push notifications", "Port deep links"],
    changes: [["package.json", '{\n  "expo": "53.0.0"\n}', '{\n  "expo": "54.0.0"\n}']],
  },
  {
    project: "infra",
    branch: "main",
    percent: 14,
    phases: [rest(240), work(195), ask("Bash", { command: "git reset --hard origin/main" }, RESET)],
    task: "Bring the staging config in line with main",
    items: [call("Bash", "git status"), reply("Three files differ from main.")],
  },
  {
    project: "analytics",
    branch: "feat/funnels",
    percent: 27,
    phases: [work(250), rest(3600)],
    task: "Add conversion windows to the funnel report",
    items: [call("Edit", "src/funnel/steps.ts"), call("Bash", "npm test", "failed"), reply(FUNNEL_REPORT)],
    todos: { texts: ["Add the window", "Use the index", "Make the tests pass"], done: 2 },
    changes: [["src/funnel/steps.ts", FUNNEL, TIMED_FUNNEL]],
  },
  {
    project: "docs",
    branch: "docs/api-v2",
    percent: 6,
    phases: [work(90), rest(3600)],
    task: "Document version 2 of the API",
    items: [reply("All 14 endpoints have a page now. Should the pages for version 1 stay online?")],
  },
  {
    project: "design-kit",
    branch: "main",
    percent: 3,
    phases: [work(80), lose(3600), rest(3600)],
    task: "Check the colours' contrast",
    items: [call("Read", "tokens/colours.json")],
  },
]
