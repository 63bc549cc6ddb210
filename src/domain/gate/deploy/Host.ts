/** The machine that a command acts on, and whether its name reads as a development machine. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as Options from "../../shell/Options.ts"
import * as Remote from "../../shell/wrappers/Remote.ts"
import type { Scene } from "../Rule.ts"
import * as Stage from "./Stage.ts"

const LOOPBACK = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1\]?|host\.docker\.internal|)(:\d+)?$/
const LOCAL_DOMAIN = /\.(local|localhost|localdomain|orb)(:\d+)?$/
const DEVELOPMENT_PREFIX = /^(dev|test|staging|build)(box|server|vm|machine|host|pc|env|container|pod)$/
const isPersonalMachine =
  Names.oneOf(`laptop desktop workstation macbook macmini imac mbp vagrant vm wsl orb lima colima
  codespace codespaces lab scratch playground builder`)

export const isLoopback = (host: string): boolean => LOOPBACK.test(host)

/** The user's name does not count, nor does the top-level domain: `dev@shop.dev` is a live machine. */
const nameIn = (host: string): string => host.replace(/^\w+:\/\//, "").replace(/^.*@/, "")

export const stageOf = (host: string): Stage.Stage => {
  const name = nameIn(host)
  const labels = name.replace(/\.[a-z]+(:\d+)?$/i, "")
  const stage = Stage.read([labels])
  if (stage !== "unstated") return stage
  const isNamedSo = Stage.tokens(labels).some((token) => isPersonalMachine(token) || DEVELOPMENT_PREFIX.test(token))
  return isNamedSo || (name !== "" && isLoopback(name)) || LOCAL_DOMAIN.test(name) ? "other" : "unstated"
}

/** The `HostName` that ~/.ssh/config gives an alias. Wildcards and `Include` are not followed. */
const configured = (alias: string, { facts, folders }: Scene): string | undefined => {
  const blocks = (facts.file(`${folders.home}/.ssh/config`).value ?? "").split(/^[ \t]*(?:host|match)[ \t=]+/im)
  const block = blocks.slice(1).find((text) => Names.has(text.split("\n", 1).join(), alias))
  return /^[ \t]*hostname[ \t=]+(\S+)/im.exec(block ?? "")?.[1]
}

/** A machine is live unless its name, or the name behind its alias, says otherwise. */
export const isLive = (host: string, scene: Scene): boolean => {
  const stage = stageOf(host)
  return (stage === "unstated" ? stageOf(configured(nameIn(host), scene) ?? "") : stage) !== "other"
}

const dockerHost = ({ args, environment }: Command): string | undefined => {
  const given = Options.leading(args, "-H --host -c --context --config")
  const address = (Options.value(given, "-H --host") ?? environment.get("DOCKER_HOST"))?.text
  const context = (Options.value(given, "-c --context") ?? environment.get("DOCKER_CONTEXT"))?.text
  if (address !== undefined) return /^(ssh|tcp):/.test(address) ? address : undefined
  // Most contexts are engines on this machine.
  return Stage.read([context ?? ""]) === "production" ? context : undefined
}

const siteAlias = ({ args }: Command): string | undefined =>
  (Options.find(args, "--ssh") ?? args.slice(0, 1).find(({ text }) => /^@(?!self$)/.test(text)))?.text.replace(
    /:.*/,
    "",
  )

/** Tools that reach another machine by themselves. */
const ownHost = Names.table<(command: Command) => string | undefined>({
  "docker podman docker-compose": dockerHost,
  "wp drush": siteAlias,
  ansible: Remote.ansibleHosts,
  systemctl: ({ args }) => Options.find(args, "-H --host")?.text,
})

export const of = (command: Command): string | undefined => ownHost(command.program)?.(command) ?? command.host
