/** Printing a file that holds secrets. */
import * as SecretMessages from "../messages/SecretMessages.ts"
import type { Rule } from "../Rule.ts"
import * as FolderSearch from "../secret/FolderSearch.ts"
import * as ShownFiles from "../secret/ShownFiles.ts"
import * as SnapshotStore from "../secret/SnapshotStore.ts"
import * as Tracing from "../secret/Tracing.ts"

const anyCommand = { class: "secret", commands: "*" } as const

export const rules: ReadonlyArray<Rule> = [
  {
    ...anyCommand,
    id: "secret.env-file",
    kind: "env-file",
    advice: SecretMessages.envFile,
    when: ShownFiles.prints("env"),
    docs: {
      about: "Printing `.env`, `.env.local`, `prod.env`, `.envrc` and the like.",
      matches: [
        "cat .env",
        "grep -E 'KEY|URL' .env.local",
        "grep '^API_KEY=' .env",
        "cat .env* | sort",
        'while read l; do echo "$l"; done < .env',
        "find . -name '*.env' | xargs head",
        "git show HEAD:.env",
        "diff <(sort .env) .env.example",
        "python3 -c \"print(open('.env').read())\"",
      ],
      ignores: [
        "cat .env.example",
        "grep -c KEY .env",
        "grep '^PORT=' .env",
        "grep .env .gitignore",
        "sed 's/=.*//' .env",
        "awk -F= '{print $1}' .env",
        "export $(grep -v '^#' .env | xargs)",
        "cat .env | wc -l",
        "sed -i s/a/b/ .env",
        "cat * > /tmp/all",
      ],
    },
  },
  {
    ...anyCommand,
    id: "secret.credential-file",
    kind: "credential-file",
    advice: SecretMessages.credentialFile,
    when: ShownFiles.prints("credentials"),
    docs: {
      about: "Printing the file in which a tool or an application keeps its login.",
      matches: [
        "cat ~/.aws/credentials",
        "cat ~/.npmrc",
        "cd ~/.kube && less config",
        "cat ~/.aws/*",
        "jq . terraform.tfstate",
        "cat wp-config.php",
      ],
      ignores: [
        "cat ~/.aws/config",
        "cat .npmrc",
        "jq '.auths | keys' ~/.docker/config.json",
        "cat src/credentials.ts",
        "cat wp-config-sample.php",
      ],
    },
  },
  {
    ...anyCommand,
    id: "secret.private-key",
    kind: "private-key",
    advice: SecretMessages.privateKey,
    when: ShownFiles.prints("key"),
    docs: {
      about: "Printing a private key or a key store.",
      matches: ["cat ~/.ssh/id_rsa", "xxd tls/privkey.pem", "openssl rsa -in server.key -text", "cat ~/.ssh/*"],
      ignores: [
        "cat ~/.ssh/*.pub",
        "cat ~/.ssh/config",
        "cat fullchain.pem",
        "openssl rsa -in server.key -pubout",
        "ssh -i ~/.ssh/id_rsa host",
      ],
    },
  },
  {
    ...anyCommand,
    id: "secret.snapshots",
    kind: "snapshots",
    advice: SecretMessages.snapshots,
    when: SnapshotStore.isRead,
    docs: {
      about: "Reading, searching, packing or copying the snapshots that `watchdeck undo` restores from.",
      matches: [
        "cat ~/.local/state/watchdeck/snapshots/objects/*/*",
        "grep -r KEY ~/.local/state/watchdeck",
        "tar -czf /tmp/a.tgz -C ~/.local/state/watchdeck snapshots",
        ["Read", "~/.local/state/watchdeck/snapshots/a.json"],
      ],
      ignores: ["du -sh ~/.local/state/watchdeck/snapshots", "cat ~/.local/state/watchdeck/*.jsonl", "cat snapshots/a"],
    },
  },
  {
    id: "secret.search",
    class: "secret",
    kind: "search",
    advice: SecretMessages.search,
    commands: [
      { pattern: "grep|egrep|fgrep|ggrep -r|-R|--recursive", matches: "egrep -rn API_KEY ." },
      { pattern: "rg", matches: "rg -uu API_KEY" },
    ],
    when: FolderSearch.printsSecret,
    docs: {
      about:
        "A search of a folder that would print a secret from a secret file directly in it. The gate reads the file and tries the pattern; in the examples, `.env` sets `PORT` and `API_KEY`, and git ignores it.",
      matches: ["egrep -rn 'KEY|TOKEN' .", "rg -uu API_KEY", "rg --hidden --no-ignore -A1 PORT | head"],
      ignores: ["egrep -r PORT .", "egrep -r KEY src", "egrep -r KEY . --exclude='.env*'", "rg -uul KEY", "rg KEY"],
    },
  },
  {
    ...anyCommand,
    id: "secret.trace",
    kind: "trace",
    advice: SecretMessages.trace,
    when: Tracing.showsSecret,
    docs: {
      about: "Sourcing a secret file, or expanding a secret variable, in a shell that traces what it runs.",
      matches: ["set -x; source .env", "bash -xc '. .env.local && make'", 'set -o xtrace; [ -n "$API_TOKEN" ]'],
      ignores: ["source .env; set -x; make", "set -x; make; set +x; source .env", "(set -x; make); source .env"],
    },
  },
]
