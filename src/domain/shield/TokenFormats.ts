/**
 * The tokens that the shield knows. Every repeat in a pattern is bounded, and none can give characters back to
 * another, so a scan takes time in proportion to the text.
 */

export interface Format {
  /** Named in the placeholder. */
  readonly kind: string
  /** The secret is the group `secret` if there is one. A group `head`, in a lookbehind, is its start. */
  readonly pattern: RegExp
  /** For prefixes that also occur inside words. */
  readonly startsWord?: boolean
  /** For secrets that have no shape of their own. */
  readonly accepts?: (secret: string) => boolean
}

const word = (kind: string, pattern: RegExp): Format => ({ kind, pattern, startsWord: true })

const digitRuns = (text: string): number => text.match(/\d+/g)?.length ?? 0
const isRandom = (secret: string): boolean =>
  digitRuns(secret) >= 3 && /[a-z]/i.test(secret) && /[a-z\d]{12}/i.test(secret)
const isMixedCase = (secret: string): boolean => /[a-z]/.test(secret) && /[A-Z]/.test(secret)

/** A variable, a template's hole, or a word that a local setup uses for a password. */
const isPassword = (secret: string): boolean =>
  !/^[$%*[(]|[{}]|pass|secret|changeme/i.test(secret.replace(/^%[\da-f]{2}/i, "")) &&
  !/^([a-z_-]{1,12}|[A-Z_]+)$/.test(secret)

/** Where formats overlap, the earlier one names the secret. */
export const all: ReadonlyArray<Format> = [
  { kind: "github-token", pattern: /gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{60,255}/dg },
  {
    kind: "gitlab-token",
    pattern: /gl(?:pat|dt|rt|rtr|cbt|ptt|ft|imt|agent|oas|soat|ffct)-[\w-]{20,300}(?:\.\w{2}\.\w{9}|\.\w{9})?/dg,
  },
  word("aws-key-id", /A(?:KIA|SIA|BIA|CCA)[A-Z2-7]{16}(?![A-Za-z0-9])/dg),
  {
    kind: "aws-secret-key",
    pattern:
      /secret[_ -]?access[_ -]?key(?:\x1b\[[\d;]{0,16}[mK]|[\\"' \t:=]){1,16}(?<secret>[a-z0-9+/]{40})(?![a-z0-9+/])/dgi,
  },
  { kind: "anthropic-key", pattern: /sk-ant-[a-z]{2,8}\d\d-[\w-]{40,300}/dg },
  word("openai-key", /sk-(?:(?:proj|svcacct|admin)-[\w-]{40,300}|[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20})/dg),
  word("openrouter-key", /sk-or-v1-[0-9a-f]{64}/dg),
  word("groq-key", /gsk_[A-Za-z0-9]{52}/dg),
  word("google-api-key", /AIza[\w-]{35}/dg),
  word("google-oauth-secret", /GOCSPX-[\w-]{28}/dg),
  word("google-access-token", /ya29\.[\w.-]{50,2048}/dg),
  word("azure-client-secret", /Q~(?<=(?<head>[\w~.]{3}\d)Q~)[\w~.-]{31,34}/dg),
  { kind: "azure-storage-key", pattern: /(?:AccountKey|SharedAccessKey)=(?<secret>[A-Za-z0-9+/]{43,86}={1,2})/dg },
  { kind: "slack-token", pattern: /xox[abeoprs]-\d{1,14}-[A-Za-z0-9-]{20,200}|xapp-\d-[A-Za-z0-9-]{30,200}/dg },
  {
    kind: "slack-webhook",
    pattern: /hooks\.slack\.com\/(?:services|workflows|triggers)\/(?<secret>[A-Za-z0-9/]{40,100})/dg,
  },
  { kind: "discord-webhook", pattern: /discord(?:app)?\.com\/api\/webhooks\/\d{17,20}\/(?<secret>[\w-]{60,80})/dg },
  word("stripe-key", /[sr]k_(?:live|test)_[A-Za-z0-9]{24,247}/dg),
  word("stripe-webhook-secret", /whsec_[A-Za-z0-9+/]{32,64}/dg),
  word("npm-token", /npm_[A-Za-z0-9]{36}(?!\w)/dg),
  { kind: "pypi-token", pattern: /pypi-AgE[\w-]{50,1000}/dg },
  { kind: "rubygems-key", pattern: /rubygems_[0-9a-f]{48}/dg },
  { kind: "docker-token", pattern: /dckr_[po]at_[\w-]{27,40}/dg },
  { ...word("huggingface-token", /hf_[A-Za-z]{34}(?!\w)/dg), accepts: isMixedCase },
  word("sendgrid-key", /SG\.[\w-]{22}\.[\w-]{43}/dg),
  { kind: "digitalocean-token", pattern: /do[por]_v1_[0-9a-f]{64}/dg },
  word("doppler-token", /dp\.(?:pt|ct|sa|st(?:\.[\w-]{2,35})?)\.[A-Za-z0-9]{40,44}/dg),
  word("vault-token", /hv[sbr]\.[\w-]{24,500}/dg),
  { kind: "terraform-token", pattern: /\.atlasv1\.(?<=(?<head>[A-Za-z0-9]{14})\.atlasv1\.)[\w=-]{60,90}/dg },
  word("pulumi-token", /pul-[0-9a-f]{40}/dg),
  { kind: "shopify-token", pattern: /shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}/dg },
  { kind: "linear-key", pattern: /lin_api_[A-Za-z0-9]{40}/dg },
  word("databricks-token", /dapi[0-9a-f]{32}(?:-\d)?/dg),
  word("grafana-token", /glsa_[A-Za-z0-9]{32}_[0-9a-fA-F]{8}|glc_[A-Za-z0-9+/]{32,400}={0,2}/dg),
  { kind: "sentry-token", pattern: /sntryu_[0-9a-f]{64}|sntrys_[\w+/=]{60,400}/dg },
  word("supabase-key", /sbp_[0-9a-f]{40}|sb_secret_[\w-]{22,60}/dg),
  word("tailscale-key", /tskey-[a-z]{3,10}-[A-Za-z0-9]{8,20}-[A-Za-z0-9]{20,64}/dg),
  { kind: "atlassian-token", pattern: /ATATT3[\w=-]{100,300}/dg },
  { kind: "telegram-token", pattern: /:A(?<=(?<head>\d{8,12}):A)[\w-]{34}(?![\w-])/dg },
  { kind: "age-key", pattern: /AGE-SECRET-KEY-1[0-9A-Z]{58}/dg },
  // Anchored at the dot, because a long run of `eyJ` would be scanned again from each of them.
  { kind: "jwt", pattern: /\.eyJ(?<=(?<head>eyJ[\w-]{8,2048})\.eyJ)[\w-]{8,16384}\.[\w-]{16,2048}/dg },
  {
    kind: "url-password",
    pattern: /:\/\/[^\s:/@"'<>]{0,128}:(?<secret>[^\s/?#"'<>\\`,]{3,256})@(?=[\w[$])/dg,
    accepts: isPassword,
  },
  { kind: "bearer-token", pattern: /Bearer (?<secret>[\w+/~-]{24,512}={0,2})(?![\w.])/dg, accepts: isRandom },
  {
    kind: "secret",
    pattern:
      /(?:secret|password|(?<!(?:page|next|sync|continuation|cursor|publickey)[_-]?)token|(?:api|secret|private|access)[_-]?key)\\?["']? ?[:=] ?(?:\x1b\[[\d;]{0,16}[mK]|\\?["']){0,2}(?<secret>[\w+/-]{20,200}={0,2})(?![\w+/(-]|\.\w)/dgi,
    accepts: isRandom,
  },
]

/** Where a secret lies in a text. */
export interface Secret {
  readonly kind: string
  readonly start: number
  readonly end: number
}
