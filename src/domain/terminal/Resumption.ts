/** Where a lost session is reopened. */
import * as Path from "../base/Path.ts"
import type { Folders, Variables } from "../base/System.ts"
import * as ProjectSlug from "../claude/ProjectSlug.ts"
import * as SessionFile from "../claude/SessionFile.ts"
import type { Beacon } from "../sessions/Beacon.ts"

/** The folder in which it started, after which its transcript's folder is named. It may have gone deeper since. */
export const folder = ({ cwd, transcript }: Pick<Beacon, "cwd" | "transcript">): string => {
  const slug = Path.name(Path.parent(transcript ?? "/"))
  return Path.ancestors(cwd).find((each) => ProjectSlug.of(each) === slug) ?? cwd
}

/** Its CLAUDE_CONFIG_DIR. Setting that to the default would move `.claude.json`, so there it is set only if ours is. */
export const claudeFolder = (session: SessionFile.Owner, folders: Folders, own: Variables): string | undefined => {
  const theirs = Path.parent(SessionFile.folder(folders, session))
  const isOurs = Boolean(own.CLAUDE_CONFIG_DIR) && theirs === folders.claude
  return isOurs || theirs !== Path.join(folders.home, ".claude") ? theirs : undefined
}
