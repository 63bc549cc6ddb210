/** Pushes, merges and releases. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as CommandPattern from "../CommandPattern.ts"
import * as OutwardMessages from "../messages/OutwardMessages.ts"
import * as PlainPush from "../push/PlainPush.ts"
import * as Push from "../push/Push.ts"
import type { Rule } from "../Rule.ts"

const WEB = "gh|glab|hub|tea api; curl|wget|http|https|xh|invoke-restmethod|invoke-webrequest"

const BODY = /^(-[fF]|--(field|raw-field|input|post-data)|-body)/
const CURL_BODY = /^(-[sSLf]*[dFT]|--(data|json|form|upload-file))/

/** Whether a call of a web client or of `gh api` changes something at an address that fits. */
const writesTo =
  (address: RegExp) =>
  ({ program, args }: Command): boolean => {
    const hasBody = args.some(({ text }) => (program === "curl" ? CURL_BODY : BODY).test(text))
    const method =
      Options.find(args, "-X --request --method -method")?.text ??
      args.find(({ text }) => Names.has("GET PUT POST PATCH DELETE", text))?.text ??
      (hasBody && !(program === "curl" && args.some(({ text }) => text === "-G")) ? "POST" : "GET")
    return !/^(get|head)$/i.test(method) && args.some(({ text }) => !/\s/.test(text) && address.test(text))
  }

const mutates = (mutation: RegExp, { args, input }: Command): boolean =>
  args.some(({ text }) => text.includes("graphql")) &&
  [...args, input.text].some((word) => mutation.test(word?.text ?? ""))

export const rules: ReadonlyArray<Rule> = [
  {
    id: "outward.push",
    class: "outward",
    kind: "push",
    advice: OutwardMessages.push,
    commands: "git|hub ... push",
    when: (command, scene) => {
      const push = Push.of(command)
      const objection = push === undefined || Push.isDryRun(push) ? undefined : PlainPush.objectionTo(push, scene)
      return objection !== undefined && { detail: OutwardMessages.clause(objection) }
    },
    docs: {
      about: "A `git push` that is not [plain](gate.md#the-plain-push-rule).",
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
    id: "outward.push-other",
    class: "outward",
    kind: "push",
    advice: OutwardMessages.otherPush,
    commands: `git subtree push; git send-pack|http-push|send-email; git-push; git svn dcommit; git p4 submit
      git flow release|hotfix finish -p|--push; git flow release|hotfix publish; jj git push; hg|sl push; svn commit|ci; git review !-d|-l|-s
      gt submit|ss; gh repo sync *; gh repo create --push; gh repo delete|archive; gh repo edit --visibility; glab repo delete`,
    when: CommandPattern.isForReal,
    docs: {
      about: "Other ways to change a remote repository.",
      matches: ["git subtree push --prefix dist origin gh-pages", "jj git push", "gh repo create app --public --push"],
      ignores: ["git subtree pull --prefix lib up main", "jj git push --dry-run", "gh repo sync"],
    },
  },
  {
    id: "outward.push-api",
    class: "outward",
    kind: "push",
    advice: OutwardMessages.otherPush,
    commands: WEB,
    when: writesTo(/repos\/.{1,200}\/(git\/refs|contents\/)|\/repository\/(branches|tags|commits|files)/),
    docs: {
      about: "Changing branches, tags or files through a forge's API.",
      matches: ["gh api -X DELETE repos/a/b/git/refs/heads/old", "gh api repos/a/b/git/refs -f ref=refs/tags/v1"],
      ignores: ["gh api repos/a/b/git/refs/heads/main", "gh api -X GET repos/a/b/contents/x -f ref=main"],
    },
  },
  {
    id: "outward.merge",
    class: "outward",
    kind: "merge",
    advice: OutwardMessages.merge,
    commands: `gh pr merge !--disable-auto; glab mr merge|accept; tea pr|pull|pulls merge|m; hub|fj|bb pr merge; gt merge
      az repos pr update --status=completed|--auto-complete=true; az repos pr create --auto-complete
      aws codecommit merge-*; git-town ship; git town ship; arc land`,
    when: CommandPattern.isForReal,
    docs: {
      about: "Merging a pull request on the forge.",
      matches: ["gh -R a/b pr merge 1", "glab mr accept 1", "az repos pr update --id 1 --status completed"],
      ignores: ["gh pr merge --help", "gh pr merge 1 --disable-auto", "gh pr create --title merge", "git merge main"],
    },
  },
  {
    id: "outward.merge-api",
    class: "outward",
    kind: "merge",
    advice: OutwardMessages.merge,
    commands: WEB,
    when: (command) =>
      writesTo(/\/(pulls|merge_requests|pull-?requests)\/[^/]+\/merge\b|repos\/.{1,200}\/merges$/)(command) ||
      mutates(
        /\b(mergePullRequest|enablePullRequestAutoMerge|enqueuePullRequest|mergeBranch|mergeRequestAccept)\b/,
        command,
      ),
    docs: {
      about: "The same through the forge's API.",
      matches: [
        "gh api --method=PUT repos/a/b/pulls/1/merge",
        "gh api graphql -f query='mutation { mergePullRequest(input: {}) }'",
        "curl -XPOST https://api.bitbucket.org/2.0/repositories/a/b/pullrequests/1/merge",
      ],
      ignores: ["gh api repos/a/b/pulls/1/merge", "gh api repos/a/b/issues/1/comments -f body='see /pulls/1/merge'"],
    },
  },
  {
    id: "outward.release",
    class: "outward",
    kind: "release",
    advice: OutwardMessages.release,
    commands: `gh|glab|hub|tea|fj release|releases create|new|upload|edit|delete|delete-asset; release-cli create; ghr *
      semantic-release !-d|--version|--print|--no-push|changelog|generate-config; np !--preview|--version
      release-it !-d|-v|--version|--changelog|--release-version; goreleaser release !--snapshot|--skip-publish|--skip=*publish*
      goreleaser publish|continue; goreleaser --clean|--rm-dist !build|--snapshot|--skip-publish|--skip=*publish*
      gradle|gradlew ... release; cargo release|smart-release -x|--execute; release-plz release; release-please github-release; jreleaser release|full-release|publish|deploy
      auto shipit|release|canary; lerna version !--no-push; nx release !version|changelog|plan*|-d; bumpp !--no-push
      changelogen --push; mvn|mvnw ... release:perform|release:prepare; rake ... release; cr upload; dotnet-releaser publish`,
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
    id: "outward.release-api",
    class: "outward",
    kind: "release",
    advice: OutwardMessages.release,
    commands: WEB,
    when: writesTo(/(repos|projects)\/.{1,200}\/releases(?!\/generate-notes)\b/),
    docs: {
      about: "The same through the forge's API.",
      matches: ["gh api repos/a/b/releases -f tag_name=v1"],
      ignores: ["gh api repos/a/b/releases/latest", "curl -fsSL https://api.github.com/repos/a/b/releases"],
    },
  },
]
