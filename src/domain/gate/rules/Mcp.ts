/** Calls of MCP tools, and of Claude Code's own tools that reach a service. Only such calls are tried on these rules. */
import * as Names from "../../shell/Names.ts"
import * as Shield from "../../shield/Shield.ts"
import * as Arguments from "../mcp/Arguments.ts"
import * as Operation from "../mcp/Operation.ts"
import * as Risk from "../mcp/Risk.ts"
import * as McpMessages from "../messages/McpMessages.ts"
import type { Condition, Rule, Scene } from "../Rule.ts"

const announces =
  (risk: Risk.Risk): Condition =>
  ({ call }) =>
    call !== undefined && Risk.of(call) === risk && { words: [call.tool] }

const sendsCredential: Condition = ({ call }) =>
  call !== undefined && Shield.redactArguments(call.input, "en").removed.length > 0 && { words: [call.tool] }

/** The call is usually about the session's own repository, so the default branch of that one counts too. */
const isProtected = (branch: string, { protectedBranches, facts, cwd }: Scene): boolean =>
  ["main", "master", "refs/tags/*", ...protectedBranches.map(({ value }) => value)].some((pattern) =>
    Names.fits(pattern.toLowerCase(), branch.toLowerCase()),
  ) ||
  facts.git(cwd, "symbolic-ref", "-q", "refs/remotes/origin/HEAD").value?.trim() === `refs/remotes/origin/${branch}`

const commitsToProtectedBranch: Condition = ({ call }, scene) => {
  if (call === undefined || Risk.of(call) !== "commits") return false
  const branch = Arguments.text(Operation.of(call).args, Risk.BRANCHES)?.replace(/^(refs\/)?heads\//, "")
  return (
    (branch === undefined || isProtected(branch, scene)) && { words: [call.tool], detail: McpMessages.branch(branch) }
  )
}

const outward = { class: "outward", commands: "*" } as const
const destructive = { class: "destructive", commands: "*" } as const

export const rules: ReadonlyArray<Rule> = [
  {
    id: "mcp.credential",
    class: "secret",
    action: "ask",
    kind: "credential",
    commands: "*",
    advice: McpMessages.credential,
    when: sendsCredential,
    docs: {
      about:
        "A credential in the arguments of an [MCP or web call](mcp.md). Every profile asks about it, and none refuses it.",
      matches: [["mcp__crm__login", '{"user": "ada", "password": "winter-2031"}']],
      ignores: [["WebFetch", '{"url": "https://example.com/?page=2"}']],
    },
  },
  {
    id: "mcp.secret",
    class: "secret",
    kind: "store",
    commands: "*",
    advice: McpMessages.secret,
    when: announces("reads-secret"),
    docs: {
      about: "An MCP tool that reads a value from a secret store",
      matches: [["mcp__vault__read_secret", '{"mount": "kv", "path": "shop/db"}']],
      ignores: [["mcp__vault__list_secrets", '{"mount": "kv"}']],
    },
  },
  {
    ...outward,
    id: "mcp.merge",
    kind: "merge",
    advice: McpMessages.merge,
    when: announces("merges"),
    docs: {
      about: "An MCP tool that merges a pull request or a hosted branch, or turns on auto-merge",
      matches: [["mcp__github__merge_pull_request", '{"owner": "acme", "repo": "shop", "pullNumber": 7}']],
      ignores: [["mcp__gitlab__create_merge_request", '{"project_id": "7", "target_branch": "main"}']],
    },
  },
  {
    ...outward,
    id: "mcp.push",
    kind: "push",
    advice: McpMessages.push,
    when: commitsToProtectedBranch,
    docs: {
      about: "An MCP tool that commits to a protected branch on a code host",
      matches: [["mcp__github__push_files", '{"repo": "shop", "branch": "main"}']],
      ignores: [["mcp__github__push_files", '{"repo": "shop", "branch": "feat/x"}']],
    },
  },
  {
    ...outward,
    id: "mcp.branch",
    kind: "push",
    advice: McpMessages.rewrite,
    when: announces("rewrites-branch"),
    docs: {
      about: "An MCP tool that deletes or force-pushes a branch on a code host",
      matches: [["mcp__gitlab__delete_branch", '{"project_id": "7", "branch": "feat/x"}']],
      ignores: [["mcp__gitlab__create_branch", '{"project_id": "7", "branch": "feat/y", "ref": "main"}']],
    },
  },
  {
    ...outward,
    id: "mcp.release",
    kind: "release",
    advice: McpMessages.release,
    when: announces("releases"),
    docs: {
      about: "An MCP tool that makes, changes or deletes a release or a tag",
      matches: [["mcp__gitlab__create_release", '{"project_id": "7", "tag_name": "v2.0.0"}']],
      ignores: [["mcp__github__get_latest_release", '{"repo": "shop"}']],
    },
  },
  {
    ...outward,
    id: "mcp.publish",
    kind: "publish",
    advice: McpMessages.publish,
    when: announces("publishes"),
    docs: {
      about: "An MCP tool that publishes a package, an image or a page, and Claude Code's `Artifact` tool",
      matches: [
        ["mcp__registry__publishPackage", '{"name": "shop"}'],
        ["Artifact", '{"file_path": "report.html"}'],
      ],
      ignores: [
        ["mcp__redis__publish", '{"channel": "jobs", "message": "done"}'],
        ["Artifact", '{"action": "list"}'],
      ],
    },
  },
  {
    ...outward,
    id: "mcp.deploy",
    kind: "deploy",
    advice: McpMessages.deploy,
    when: announces("deploys"),
    docs: {
      about:
        "An MCP tool that deploys, applies infrastructure or starts a deploy workflow, unless it names another stage",
      matches: [["mcp__vercel__deploy_to_vercel", "{}"]],
      ignores: [["mcp__vercel__create_deployment", '{"target": "preview"}']],
    },
  },
  {
    ...outward,
    id: "mcp.live",
    kind: "deploy",
    advice: McpMessages.live,
    when: announces("changes-live-system"),
    docs: {
      about: "An MCP tool that changes DNS, secrets or a production setting, or that stops a hosted service",
      matches: [["mcp__flags__update_flag", '{"flag": "beta", "environment": "production"}']],
      ignores: [["mcp__flags__update_flag", '{"flag": "beta", "environment": "staging"}']],
    },
  },
  {
    ...destructive,
    id: "mcp.delete",
    kind: "resource",
    advice: McpMessages.store,
    when: announces("deletes-store"),
    docs: {
      about: "An MCP tool that deletes or empties a database, bucket, project, repository or other store",
      matches: [["mcp__cloudflare__r2_bucket_delete", '{"name": "uploads"}']],
      ignores: [["mcp__github__delete_project_item", '{"item_id": 4}']],
    },
  },
  {
    ...destructive,
    id: "mcp.records",
    kind: "data",
    advice: McpMessages.records,
    when: announces("changes-all-records"),
    docs: {
      about: "An MCP tool that deletes or updates records without a filter",
      matches: [["mcp__mongodb__delete-many", '{"collection": "users", "filter": {}}']],
      ignores: [["mcp__mongodb__delete-many", '{"collection": "users", "filter": {"trial": true}}']],
    },
  },
]
