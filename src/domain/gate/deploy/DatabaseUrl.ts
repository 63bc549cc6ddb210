/** The `DATABASE_URL` that a command gets without the line naming it: from the session, or from an env file. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import type { Scene } from "../Rule.ts"
import * as SecretInput from "../secret/SecretInput.ts"
import * as Host from "./Host.ts"
import * as Stage from "./Stage.ts"

const NAME = "DATABASE_URL"
const ASSIGNMENT = /^[ \t]*(?:export[ \t]+)?DATABASE_URL[ \t]*=[ \t]*["']?([^\s"']*)/gm
/** The user, the password and the parameters say nothing about the stage. */
const HOST_AND_DATABASE = /^[\w+]+:\/\/(?:.*@)?([^@/?]*)([^@?]*)/

const readsUrlItself = Names.oneOf(
  "prisma drizzle-kit knex sequelize sequelize-cli typeorm rails rake manage.py django-admin alembic console dbmate diesel sqlx",
)

const usesUrl = ({ program, args }: Command): boolean =>
  args.some(({ variables, isKnown }) => !isKnown && variables.includes(NAME)) ||
  (readsUrlItself(program) && !args.some(({ text }) => /^--(url|database-url|config|settings)\b/.test(text)))

/** Whether the line loads variables from anywhere but `.env`. */
const loadsOtherVariables = (command: Command, { flow }: Scene): boolean =>
  flow.before(command).some(({ program, args }) => {
    const files = args.filter(({ text }) => /(^|[/=])\.env|\.env$/.test(text))
    const isRunner = SecretInput.addsVariables(program) && !Names.has("dotenv dotenvx", program)
    return isRunner || files.some(({ text }) => !/(^|=)(\.\/)?\.env$/.test(text))
  })

/** In the order in which the dotenv libraries rank them. Prisma reads only `.env`, and so does a shell that sources it. */
const filesFor = ({ program, args, environment }: Command): ReadonlyArray<string> => {
  if (program === "prisma" || !readsUrlItself(program)) return [".env"]
  const stage =
    Options.find(args, "--env")?.text ??
    args.map(({ text }) => /^\w+_ENV=(\w+)$/.exec(text)?.[1]).find(Boolean) ??
    [...environment].find(([name]) => name.endsWith("_ENV"))?.[1]?.text ??
    "development"
  return [`.env.${stage}.local`, ...(stage === "test" ? [] : [".env.local"]), `.env.${stage}`, ".env"]
}

const valueFor = (command: Command, scene: Scene): string | undefined => {
  const { place, environment, folder } = command
  if (place !== "local" || environment.has(NAME) || !usesUrl(command) || loadsOtherVariables(command, scene))
    return undefined
  const inFile = (name: string): string | undefined =>
    Array.from((scene.facts.file(`${folder}/${name}`).value ?? "").matchAll(ASSIGNMENT)).at(-1)?.[1]
  return scene.variables[NAME] ?? (folder && filesFor(command).map(inFile).find(Boolean))
}

/** A database on loopback does not count, since a local copy often keeps the name of the original. */
export const isProduction = (command: Command, scene: Scene): boolean => {
  const [, host = "", database = ""] = HOST_AND_DATABASE.exec(valueFor(command, scene)?.slice(0, 2048) ?? "") ?? []
  return !Host.isLoopback(host) && Host.stageOf(host) !== "other" && Stage.read([host, database]) === "production"
}
