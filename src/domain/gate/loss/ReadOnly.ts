/** The programs and tools that change no file. Those that do so only with some options are in Writers.ts. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as CommandPattern from "../CommandPattern.ts"

const isProgram = Names.oneOf(`: true false test [ [[ echo printf cd pushd popd dirs pwd export unset set shift local
  declare typeset readonly read mapfile readarray alias unalias shopt umask ulimit exit return break continue wait sleep
  type which whereis command hash help man history jobs let getopts compgen env printenv exec
  cat tac bat head tail less more nl od hexdump strings wc cut paste join comm tr rev fold fmt column expand unexpand
  grep egrep fgrep ggrep rg ag ack zgrep zcat bzcat xzcat zstdcat diff cmp colordiff jq seq expr bc yes numfmt
  ls eza exa lsd fd fdfind stat file du df readlink realpath basename dirname locate getfacl lsattr
  md5 md5sum sha1sum sha224sum sha256sum sha384sum sha512sum shasum b2sum cksum sum
  date cal uname hostname whoami id groups who w uptime nproc arch free lscpu lsblk lsof ps pgrep pidof pstree top tty
  locale getconf getent sw_vers tput clear ping dig nslookup host netstat ss nm objdump readelf ldd otool cloc tokei
  shellcheck findstr where write-output write-host write-error write-warning write-verbose select-string select-object
  where-object foreach-object sort-object group-object measure-object compare-object format-table format-list
  format-wide format-hex out-string out-null out-host test-path resolve-path convert-path join-path split-path
  set-location push-location pop-location start-sleep convertto-json convertfrom-json convertto-csv convertfrom-csv
  import-csv get-content get-childitem get-item get-itemproperty get-location get-command get-help get-process
  get-service get-date get-member get-variable get-filehash get-acl get-alias`)

const isQuery = CommandPattern.anyOf(`docker|podman ps|images|logs|inspect|version|info
  kubectl get|describe|logs|version|explain; npm|pnpm ls|list|view|outdated|why|whoami; pip|pip3 list|show|freeze
  gh pr|issue|run|repo|release view|list|status|diff|checks; watchdeck ls|explain|show|history|receipts`)

const asksForHelp = ({ name, args: [first, second] }: Command): boolean =>
  second === undefined && Names.has("--version --help", first?.text) && !name.text.includes("/")

export const isCommand = (command: Command): boolean =>
  command.program === "" || isProgram(command.program) || asksForHelp(command) || isQuery(command)

/** Claude Code's own tools. A subagent's calls are judged one by one, so starting it changes nothing. */
export const isTool = Names.oneOf(`Read Grep Glob LS LSP NotebookRead WebFetch WebSearch ToolSearch AskUserQuestion
  TodoRead TodoWrite Task Agent TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop BashOutput KillShell
  EnterPlanMode ExitPlanMode SendMessage CronCreate CronDelete CronList ListMcpResourcesTool ReadMcpResourceTool`)
