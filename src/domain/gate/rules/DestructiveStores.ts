/** The loss of a whole store, with a tool that no other rule names. */
import type { Command } from "../../shell/Command.ts"
import * as Disposable from "../deploy/Disposable.ts"
import * as Store from "../loss/Store.ts"
import * as DestructiveMessages from "../messages/DestructiveMessages.ts"
import * as Overlap from "../Overlap.ts"
import type { Rule, Scene } from "../Rule.ts"
import * as DestructiveData from "./DestructiveData.ts"
import * as DestructiveFiles from "./DestructiveFiles.ts"
import * as DestructiveHosted from "./DestructiveHosted.ts"

/** The rules that name their tools, and so can say more exactly what is lost. */
export const isHeldByName = (command: Command, scene: Scene): boolean =>
  [DestructiveData.rules, DestructiveHosted.rules, DestructiveFiles.rules].some((named) =>
    Overlap.isCovered(named, command, scene),
  )

const DATABASE_FILE = /^(?!\/tmp\/).*\.(db|sqlite3?|duckdb|rdb|mdb)\*?$/

const ofData = { class: "destructive", kind: "data" } as const

export const rules: ReadonlyArray<Rule> = [
  {
    ...ofData,
    id: "data.store",
    advice: DestructiveMessages.store,
    commands: "*",
    when: (command, scene) =>
      Store.isLostBy(command) &&
      Disposable.isRealLoss(command, scene) &&
      !Disposable.isTestEnvironment(command, scene) &&
      !isHeldByName(command, scene),
    docs: {
      about:
        "A destructive verb next to a database, index, queue, backup, vault or the like, in the subcommands or the script name of any tool",
      matches: [
        "algolia indices clear books",
        "python -m shop reset-db",
        "uv run shop init-db --force",
        "node scripts/db/wipe.js",
        "doppler projects delete shop",
      ],
      ignores: [
        "shop db migrate",
        "pnpm store prune",
        "python clean_data.py",
        "aws s3api delete-bucket-policy --bucket a",
        "shop reset-db --env test",
        "rails generate migration drop_table",
      ],
    },
  },
  {
    ...ofData,
    id: "data.file",
    advice: DestructiveMessages.databaseFile,
    commands: [{ pattern: "rm|unlink|shred|truncate", matches: "docker exec app rm /data/app.db" }],
    when: ({ place, args }) =>
      place !== "local" && args.some(({ text }) => DATABASE_FILE.test(text) && !text.includes("test")),
    docs: {
      about: "Deleting a database file in a container or on another machine, where no copy can be saved first",
      matches: ["ssh web1 rm /srv/shop/db.sqlite3"],
      ignores: ["docker exec app rm /tmp/a.db", "docker exec app rm test.db"],
    },
  },
]
