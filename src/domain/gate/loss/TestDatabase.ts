/** Whether a command works on a test database, which is made to be thrown away. */
import type { Command } from "../../shell/Command.ts"
import * as Options from "../../shell/Options.ts"
import * as Stage from "../deploy/Stage.ts"
import type { Scene } from "../Rule.ts"

const namesTestEnvironment = ({ args, environment }: Command): boolean =>
  [...environment].some(([name, value]) => name.endsWith("_ENV") && /^test(ing)?$/.test(value?.text ?? "")) ||
  args.some(({ text }) => /^\w+_ENV=test(ing)?$/.test(text)) ||
  /^test(ing)?$/.test(Options.find(args, "--env")?.text ?? "")

/** Without a file for the named environment, Laravel reads `.env` and so uses the real database. */
const fallsBackToRealDatabase = ({ program, args, environment, folder }: Command, { facts, cwd }: Scene): boolean => {
  if (program !== "artisan" || environment.has("DB_DATABASE")) return false
  const name = (Options.find(args, "--env") ?? environment.get("APP_ENV"))?.text
  return facts.kind(`${folder ?? cwd}/.env.${name}`)._tag !== "Known"
}

export const isUsedBy = (command: Command, scene: Scene): boolean =>
  namesTestEnvironment(command) &&
  Stage.read([command.environment.get("DATABASE_URL")?.text ?? ""]) !== "production" &&
  !fallsBackToRealDatabase(command, scene)
