/** Pushes, merges and releases on a forge (a code host such as GitHub or GitLab). */
import * as Regex from "../../base/Regex.ts"
import type { Command } from "../../shell/Command.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as OutwardMessages from "../messages/OutwardMessages.ts"
import * as PushMessages from "../messages/PushMessages.ts"
import * as RoutinePush from "../push/RoutinePush.ts"
import type { Rule } from "../Rule.ts"
import * as WebRequest from "../WebRequest.ts"

/** Whether a call of a web client or of `gh api` changes something at a matching URL. */
const writesTo =
  (address: RegExp) =>
  (command: Command): boolean =>
    WebRequest.isWrite(command) && command.args.some(({ text }) => !/\s/.test(text) && address.test(text))

const mutates = (mutation: RegExp, { args, input }: Command): boolean =>
  args.some(({ text }) => text.includes("graphql")) &&
  [...args, input.text].some((word) => mutation.test(word?.text ?? ""))

const GITHUB_MERGE = /\b(mergePullRequest|enablePullRequestAutoMerge|enqueuePullRequest|mergeBranch)\b/
const GITLAB_MERGE = /\bmergeRequestAccept\b/
const MERGE_MUTATION = Regex.anyOf("", GITHUB_MERGE, GITLAB_MERGE)

const push = { class: "outward", kind: "push", advice: OutwardMessages.otherPush } as const
const merge = { class: "outward", kind: "merge", advice: OutwardMessages.merge } as const
const release = { class: "outward", kind: "release", advice: OutwardMessages.release } as const

export const rules: ReadonlyArray<Rule> = [
  {
    id: "outward.push",
    class: "outward",
    kind: "push",
    advice: PushMessages.general,
    commands: [{ pattern: "git|hub ... push", matches: "git -C . push origin main" }],
    when: RoutinePush.judge,
    docs: {
      about: "A `git push` that is not [plain](gate.md#the-plain-push-rule), unless it is [trusted](trust.md).",
      matches: [
        "git push origin main",
        "git push -uf",
        "git push origin HEAD:Master",
        "npm test && git push",
        "$GIT push --tags",
      ],
      ignores: [
        "git push",
        "git push -u origin feat/x",
        "git push -n origin main",
        "git stash push",
        "timeout 60 git push",
      ],
    },
  },
  {
    ...push,
    id: "outward.push-other",
    commands: [
      { pattern: "git subtree push", matches: "git subtree push --prefix dist origin gh-pages" },
      { pattern: "git send-pack|http-push|send-email", matches: "git send-email 0001-fix.patch" },
      { pattern: "git-push", matches: "git-push origin main" },
      { pattern: "git svn dcommit", matches: "git svn dcommit" },
      { pattern: "git p4 submit", matches: "git p4 submit" },
      { pattern: "git flow release|hotfix finish -p|--push", matches: "git flow release finish -p 1.2.0" },
      { pattern: "git flow release|hotfix publish", matches: "git flow hotfix publish 1.2.1" },
      { pattern: "jj git push", matches: "jj git push" },
      { pattern: "hg|sl push", matches: "hg push" },
      { pattern: "svn commit|ci", matches: "svn commit -m Fix" },
      { pattern: "git review !-d|-l|-s", matches: "git review", ignores: "git review -l" },
      { pattern: "gt submit|ss", matches: "gt submit --stack" },
      { pattern: "gh repo sync *", matches: "gh repo sync acme/fork" },
      { pattern: "gh repo create --push", matches: "gh repo create app --private --push" },
      { pattern: "gh repo delete|archive", matches: "gh repo archive acme/app" },
      { pattern: "gh repo edit --visibility", matches: "gh repo edit --visibility public" },
      { pattern: "glab repo delete", matches: "glab repo delete acme/app" },
    ],
    when: CommandPattern.isForReal,
    docs: {
      about: "Other ways to change a remote repository.",
      matches: ["git subtree push --prefix dist origin gh-pages", "jj git push", "gh repo create app --public --push"],
      ignores: ["git subtree pull --prefix lib up main", "jj git push --dry-run", "gh repo sync"],
    },
  },
  {
    ...push,
    id: "outward.push-api",
    commands: [
      { pattern: "gh|glab|hub|tea api", matches: "gh api -X DELETE repos/a/b/git/refs/tags/v1" },
      {
        pattern: "curl|wget|http|https|xh|invoke-restmethod|invoke-webrequest",
        matches: "curl -X PUT https://api.github.com/repos/a/b/contents/README.md",
      },
    ],
    when: writesTo(/repos\/.{1,200}\/(git\/refs|contents\/)|\/repository\/(branches|tags|commits|files)/),
    docs: {
      about: "Changing branches, tags or files through a code host's API.",
      matches: ["gh api -X DELETE repos/a/b/git/refs/heads/old", "gh api repos/a/b/git/refs -f ref=refs/tags/v1"],
      ignores: ["gh api repos/a/b/git/refs/heads/main", "gh api -X GET repos/a/b/contents/x -f ref=main"],
    },
  },
  {
    ...merge,
    id: "outward.merge",
    commands: [
      {
        pattern: "gh pr merge !--disable-auto",
        matches: "gh pr merge 12 --squash",
        ignores: "gh pr merge 12 --disable-auto",
      },
      { pattern: "glab mr merge|accept", matches: "glab mr merge 12" },
      { pattern: "tea pr|pull|pulls merge|m", matches: "tea pulls merge 12" },
      { pattern: "hub|fj|bb pr merge", matches: "hub pr merge 12" },
      { pattern: "gt merge", matches: "gt merge" },
      {
        pattern: "az repos pr update --status=completed|--auto-complete=true",
        matches: "az repos pr update --id 12 --auto-complete true",
      },
      { pattern: "az repos pr create --auto-complete", matches: "az repos pr create --auto-complete" },
      { pattern: "aws codecommit merge-*", matches: "aws codecommit merge-pull-request-by-squash" },
      { pattern: "git-town ship", matches: "git-town ship" },
      { pattern: "git town ship", matches: "git town ship" },
      { pattern: "arc land", matches: "arc land" },
    ],
    when: CommandPattern.isForReal,
    docs: {
      about: "Merging a pull request on the code host.",
      matches: ["gh -R a/b pr merge 1", "glab mr accept 1", "az repos pr update --id 1 --status completed"],
      ignores: ["gh pr merge --help", "gh pr merge 1 --disable-auto", "gh pr create --title merge", "git merge main"],
    },
  },
  {
    ...merge,
    id: "outward.merge-api",
    commands: [
      { pattern: "gh|glab|hub|tea api", matches: "glab api -X PUT projects/1/merge_requests/2/merge" },
      {
        pattern: "curl|wget|http|https|xh|invoke-restmethod|invoke-webrequest",
        matches: "curl -X PUT https://api.github.com/repos/a/b/pulls/1/merge",
      },
    ],
    when: (command) =>
      writesTo(/\/(pulls|merge_requests|pull-?requests)\/[^/]+\/merge\b|repos\/.{1,200}\/merges$/)(command) ||
      mutates(MERGE_MUTATION, command),
    docs: {
      about: "Merging a pull request through the code host's API.",
      matches: [
        "gh api --method=PUT repos/a/b/pulls/1/merge",
        "gh api graphql -f query='mutation { mergePullRequest(input: {}) }'",
        "curl -XPOST https://api.bitbucket.org/2.0/repositories/a/b/pullrequests/1/merge",
      ],
      ignores: ["gh api repos/a/b/pulls/1/merge", "gh api repos/a/b/issues/1/comments -f body='see /pulls/1/merge'"],
    },
  },
  {
    ...release,
    id: "outward.release",
    commands: [
      {
        pattern: "gh|glab|hub|tea|fj release|releases create|new|upload|edit|delete|delete-asset",
        matches: "gh release upload v1 app.zip",
      },
      { pattern: "release-cli create", matches: "release-cli create --tag-name v1" },
      { pattern: "ghr *", matches: "ghr v1 dist" },
      {
        pattern: "semantic-release !-d|--version|--print|--no-push|changelog|generate-config",
        matches: "npx semantic-release",
        ignores: "npx semantic-release --no-push",
      },
      { pattern: "np !--preview|--version", matches: "np minor", ignores: "np minor --preview" },
      {
        pattern: "release-it !-d|-v|--version|--changelog|--release-version",
        matches: "release-it minor",
        ignores: "release-it minor --changelog",
      },
      {
        pattern: "goreleaser release !--snapshot|--skip-publish|--skip=*publish*",
        matches: "goreleaser release",
        ignores: "goreleaser release --snapshot",
      },
      { pattern: "goreleaser publish|continue", matches: "goreleaser publish" },
      {
        pattern: "goreleaser --clean|--rm-dist !build|--snapshot|--skip-publish|--skip=*publish*",
        matches: "goreleaser --clean",
        ignores: "goreleaser --clean --skip=publish",
      },
      { pattern: "gradle|gradlew ... release", matches: "./gradlew release" },
      { pattern: "cargo release|smart-release -x|--execute", matches: "cargo release patch --execute" },
      { pattern: "release-plz release", matches: "release-plz release" },
      { pattern: "release-please github-release", matches: "release-please github-release" },
      { pattern: "jreleaser release|full-release|publish|deploy", matches: "jreleaser full-release" },
      { pattern: "auto shipit|release|canary", matches: "auto shipit" },
      { pattern: "lerna version !--no-push", matches: "lerna version minor", ignores: "lerna version minor --no-push" },
      { pattern: "nx release !version|changelog|plan*|-d", matches: "nx release", ignores: "nx release changelog" },
      { pattern: "bumpp !--no-push", matches: "npx bumpp", ignores: "npx bumpp --no-push" },
      { pattern: "changelogen --push", matches: "changelogen --release --push" },
      { pattern: "mvn|mvnw ... release:perform|release:prepare", matches: "mvn -B release:prepare" },
      { pattern: "rake ... release", matches: "rake build release" },
      { pattern: "cr upload", matches: "cr upload -o acme" },
      { pattern: "dotnet-releaser publish", matches: "dotnet-releaser publish releaser.toml" },
    ],
    when: CommandPattern.isForReal,
    docs: {
      about: "Making or changing a release.",
      matches: ["gh release create v1", "npx release-it --ci", "cargo release patch -x", "bundle exec rake release"],
      ignores: [
        "gh release view v1",
        "goreleaser release --snapshot",
        "goreleaser check",
        "cargo release patch",
        "npm i -D semantic-release",
      ],
    },
  },
  {
    ...release,
    id: "outward.release-api",
    commands: [
      { pattern: "gh|glab|hub|tea api", matches: "gh api -X DELETE repos/a/b/releases/1" },
      {
        pattern: "curl|wget|http|https|xh|invoke-restmethod|invoke-webrequest",
        matches: "curl -d @release.json https://api.github.com/repos/a/b/releases",
      },
    ],
    when: writesTo(/(repos|projects)\/.{1,200}\/releases(?!\/generate-notes)\b/),
    docs: {
      about: "Making or changing a release through the code host's API.",
      matches: ["gh api repos/a/b/releases -f tag_name=v1"],
      ignores: ["gh api repos/a/b/releases/latest", "curl -fsSL https://api.github.com/repos/a/b/releases"],
    },
  },
]
