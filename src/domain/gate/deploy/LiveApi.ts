/** Requests that change a live site through the API of its provider or forge. */
import type { Command } from "../../shell/Command.ts"
import * as Names from "../../shell/Names.ts"
import * as WebRequest from "../WebRequest.ts"
import * as Host from "./Host.ts"
import * as Stage from "./Stage.ts"

const PROVIDERS = `api.cloudflare.com api.vercel.com api.netlify.com api.heroku.com api.render.com api.machines.dev
  api.fly.io backboard.railway.app backboard.railway.com api.supabase.com console.neon.tech api.digitalocean.com
  api.hetzner.cloud dns.hetzner.com api.linode.com api.vultr.com api.fastly.com api.bunny.net api.keycdn.com
  api.godaddy.com api.gandi.net api.dnsimple.com api.porkbun.com api.name.com desec.io dns.googleapis.com
  route53.amazonaws.com cloudfront.amazonaws.com management.azure.com developers.hostinger.com forge.laravel.com`

/** These are sent by POST, but only read. */
const READING_PATH = /\/(retrieve\w*|search|query|sql|ping|list\w*|verify|tokens?|login)(\/|$)|\/ai\/|\/analytics/i
const SITE_PATH = /\/(dns_records|purge_cache|build_hooks|deploy-hooks?|wp-json|admin\/api)(\/|$)/

const HOOK_VARIABLE = /^\$\{?\w{0,40}(deploy|build)_(web)?hook/i

const REPOSITORY = String.raw`(^|/)(repos/[^/]+/[^/]+|repos/\$[^/]+|(orgs|projects|groups)/[^/]+)`
const REPOSITORY_SETTING = String.raw`(actions/|dependabot/|codespaces/)?(secrets|variables)|environments|rulesets|hooks|keys|deploy_keys|pages|collaborators|members|transfer|protected_branches|branches/.+/protection|actions/permissions`
const FORGE_SETTING = `${REPOSITORY}(/(${REPOSITORY_SETTING})(/|$)|$)`

const whole = ({ host, path }: WebRequest.Address): string => `${host}${path}`

const isForge = ({ program }: Command, { host }: WebRequest.Address): boolean =>
  Names.has("gh glab hub tea", program) || /git(hub|lab|ea)|codeberg|ci_api/.test(host)

const changesSite = (request: WebRequest.WebRequest, { host, path }: WebRequest.Address): boolean => {
  if (path.includes("/graphql")) return Names.has(PROVIDERS, host) && WebRequest.mutations(request).length > 0
  if (request.method === "POST" && READING_PATH.test(path)) return false
  if (Names.has(PROVIDERS, host)) return true
  const stage = Host.isLoopback(host) ? "other" : Host.stageOf(host)
  // A POST to one's own site is as often a login or a search as a change.
  return SITE_PATH.test(path) || request.method === "PURGE"
    ? stage !== "other"
    : stage === "production" && request.method !== "POST"
}

export const changesSettings = (command: Command): boolean => {
  if (!WebRequest.isWrite(command)) return false
  const request = WebRequest.of(command)
  if (request.texts.some((text) => HOOK_VARIABLE.test(text) && Stage.read([text]) !== "other")) return true
  return request.addresses.some((address) =>
    isForge(command, address) ? new RegExp(FORGE_SETTING).test(whole(address)) : changesSite(request, address),
  )
}

const STARTS_PIPELINE = /\/(dispatches|pipeline|(pending_)?deployments|(re)?deploy|job\/[^/]+\/build\w*)$/

/** The words of a request that starts a workflow or a pipeline, which say what it starts. */
export const startedWorkflow = (command: Command): ReadonlyArray<string> => {
  const { addresses, texts } = WebRequest.of(command)
  const paths = addresses.map(({ path }) => path).filter((path) => STARTS_PIPELINE.test(path))
  if (
    paths.length === 0 ||
    !WebRequest.isWrite(command) ||
    addresses.some(({ host }) => host !== "" && Host.isLoopback(host))
  )
    return []
  return [
    ...paths.map((path) => path.replace(/^.*\/(workflows|job)\//, "")),
    ...texts.filter((text) => /^[^:]*[={]/.test(text)),
  ]
}
