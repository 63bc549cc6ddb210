import { phrase } from "../../base/Phrase.ts"

export const labels = phrase(
  {
    files: (count: number) => (count === 1 ? "1 path is at stake:" : `${count} paths are at stake:`),
    commits: (count: number) =>
      count === 1 ? "1 commit exists nowhere else:" : `${count} commits exist nowhere else:`,
    stashes: (count: number) => (count === 1 ? "1 stash would be dropped:" : `${count} stashes would be dropped:`),
    more: (count: number) => `and ${count} more`,
    untracked: "untracked",
    ignored: "ignored by git",
    changed: "changed",
  },
  {
    files: (count) => (count === 1 ? "1 Pfad ist betroffen:" : `${count} Pfade sind betroffen:`),
    commits: (count) => (count === 1 ? "1 Commit gibt es nur hier:" : `${count} Commits gibt es nur hier:`),
    stashes: (count) => (count === 1 ? "1 Stash ginge verloren:" : `${count} Stashes gingen verloren:`),
    more: (count) => `und ${count} weitere`,
    untracked: "nicht versioniert",
    ignored: "von git ignoriert",
    changed: "geändert",
  },
)
