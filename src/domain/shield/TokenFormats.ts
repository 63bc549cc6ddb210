/**
 * The catalogue of tokens that identify themselves by a fixed text. test/shield/TokenFormats.test.ts has an example for
 * each prefix, and fails if one is missing. A repeat that something must follow is bounded, so that a scan stays linear.
 */
import * as Secret from "./Secret.ts"

export interface Format {
  /** Named in the placeholder. */
  readonly kind: string
  /** Each has at least two ASCII characters. */
  readonly prefixes: ReadonlyArray<string>
  /**
   * A sticky pattern for what follows the prefix. The secret is the prefix and this match, unless the pattern has the
   * flag `d` and a group `secret`. A group `head` in a lookbehind makes the secret start before the prefix.
   */
  readonly rest: RegExp
  /** The less distinctive a prefix is, the more of a word boundary it needs. */
  readonly position: "anywhere" | "word-start" | "whole-word"
  /** A further test of the `secret` group, or else of the text after the prefix. */
  readonly accepts: ((value: string) => boolean) | undefined
}

/** `prefixes` are separated by spaces. */
const format =
  (position: Format["position"]) =>
  (kind: string, prefixes: string, rest: RegExp, accepts?: Format["accepts"]): Format => ({
    kind,
    prefixes: prefixes.split(" "),
    rest,
    position,
    accepts,
  })

const anywhere = format("anywhere")
const wordStart = format("word-start")
const wholeWord = format("whole-word")

const { isMixedCase, isPassword, isRandom } = Secret
const isLongOrRandom = (value: string): boolean => value.length >= 24 || isRandom(value)
/** Binary data in base64 has many runs of `A`, which stand for zero bytes. */
const isNotBinary = (value: string): boolean => isRandom(value) && !value.includes("AAA")

const GITLAB = "glpat- gldt- glrt- glrtr- glcbt- glptt- glft- glimt- glagent- gloas- glsoat- glffct- glwt-"

/** By provider, in alphabetical order. */
export const all: ReadonlyArray<Format> = [
  wholeWord("1password-secret-key", "A3-", /[A-Z0-9]{6}-[A-Z0-9]{6}-?[A-Z0-9]{5}(?:-[A-Z0-9]{5}){3}/y),
  wordStart("1password-token", "ops_eyJ", /[\w+/-]{100,}={0,3}/y),
  wholeWord("adobe-client-secret", "p8e-", /[\w-]{32}/y, isRandom),
  anywhere("age-key", "AGE-SECRET-KEY-1", /[0-9A-Z]{58}/y),
  wholeWord("airtable-token", "pat", /[A-Za-z0-9]{14}\.[A-Za-z0-9]{64}/y),
  wholeWord("alibaba-key-id", "LTAI", /[A-Za-z0-9]{12,20}/y, isRandom),
  anywhere("anthropic-key", "sk-ant-", /[a-z]{2,8}\d\d-[\w-]{40,}/y),
  wholeWord("artifactory-key", "AKCp", /[A-Za-z0-9]{69}/y),
  wholeWord("artifactory-token", "cmVmd", /[A-Za-z0-9]{59}/y),
  anywhere("atlassian-token", "ATATT3 ATCTT3", /[\w=-]{100,}/y),
  wordStart("authress-key", "sc_ ext_ scauth_ authress_", /\w{5,30}\.\w{4,6}\.acc[_-][\w-]{10,32}\.[\w+/=-]{30,}/y),
  wordStart("aws-bedrock-key", "ABSK", /[A-Za-z0-9+/]{109,}={0,2}/y),
  anywhere("aws-bedrock-key", "bedrock-api-key-", /YmVkcm9jay5h[A-Za-z0-9+/]{16,}={0,2}/y),
  wholeWord("aws-key-id", "AKIA ASIA ABIA ACCA", /[A-Z2-7]{16}/y),
  wholeWord("aws-key-id", "A3T", /[A-Z0-9][A-Z2-7]{16}/y),
  wordStart("aws-session-token", "IQoJb3JpZ2lu FwoGZXIvYXdz", /[A-Za-z0-9+/]{100,}={0,2}/y),
  wordStart("azure-client-secret", "Q~", /(?<=(?<head>[\w~.]{3}\d)Q~)[\w~.-]{31,34}/dy),
  anywhere("azure-storage-key", "AccountKey= SharedAccessKey=", /(?<secret>[A-Za-z0-9+/]{43,86}={1,2})/dy),
  wordStart("brevo-key", "xkeysib- xsmtpsib-", /[0-9a-f]{64}-[A-Za-z0-9]{16}/y),
  wholeWord("clickhouse-key", "4b1d", /[A-Za-z0-9]{38}/y, (value) => /[^0-9a-f]/.test(value)),
  anywhere("clojars-token", "CLOJARS_", /[A-Za-z0-9]{60}/y),
  wordStart("cloudflare-origin-key", "v1.0-", /[0-9a-f]{24}-[0-9a-f]{146}/y),
  wordStart("databricks-token", "dapi", /[0-9a-f]{32}(?:-\d)?/y),
  wordStart("defined-networking-key", "dnkey-", /[\w=-]{26}-[\w=-]{52}/y),
  anywhere("digitalocean-token", "dop_v1_ doo_v1_ dor_v1_", /[0-9a-f]{64}/y),
  anywhere("discord-webhook", "discord.com/ discordapp.com/", /api\/webhooks\/\d{17,20}\/(?<secret>[\w-]{60,80})/dy),
  anywhere("docker-token", "dckr_pat_ dckr_oat_", /[\w-]{27,40}/y),
  wordStart("doppler-token", "dp.pt. dp.ct. dp.sa. dp.st.", /(?:[\w-]{2,35}\.)?[A-Za-z0-9]{40,44}/y),
  wordStart("dropbox-token", "sl.", /(?:u\.)?[\w=-]{130,}/y, isRandom),
  anywhere("duffel-token", "duffel_test_ duffel_live_", /[\w=-]{43}/y),
  anywhere("dynatrace-token", "dt0c01. dt0s01. dt0s02. dt0s16.", /[A-Za-z0-9]{8,24}\.[A-Za-z0-9]{64}/y),
  wholeWord("easypost-key", "EZAK EZTK", /[A-Za-z0-9]{54}/y),
  wholeWord("facebook-token", "EAAM EAAC", /[A-Za-z0-9]{100,}/y, (value) => !value.includes("AAAA")),
  anywhere("flutterwave-key", "FLWSECK_TEST- FLWSECK- FLWPUBK_TEST-", /[A-Za-z0-9]{12,32}(?:-X)?/y),
  wordStart("fly-token", "fm1a_ fm1r_ fm2_", /[A-Za-z0-9+/]{100,}={0,3}/y),
  wordStart("fly-token", "fo1_", /[\w-]{43}/y),
  wordStart("frameio-token", "fio-u-", /[\w=-]{64}/y),
  anywhere("github-token", "ghp_ gho_ ghu_ ghs_ ghr_", /[A-Za-z0-9]{36,}/y),
  anywhere("github-token", "github_pat_", /\w{60,}/y),
  anywhere("gitlab-session", "_gitlab_session=", /(?<secret>[0-9a-z]{32})/dy),
  anywhere("gitlab-token", `${GITLAB} GR1348941`, /[\w-]{20,}(?:\.\w{2}\.\w{9}|\.\w{9})?/y),
  wholeWord("gocardless-token", "live_", /[\w=-]{40}/y, isRandom),
  wordStart("google-access-token", "ya29.", /[\w.-]{50,}/y),
  wordStart("google-api-key", "AIza", /[\w-]{35}/y),
  wordStart("google-api-key", "AQ.Ab8", /[\w-]{40,}/y),
  wordStart("google-oauth-secret", "GOCSPX-", /[\w-]{28}/y),
  wordStart("grafana-token", "glsa_", /[A-Za-z0-9]{32}_[0-9a-fA-F]{8}/y),
  wordStart("grafana-token", "glc_ eyJrIjoi", /[A-Za-z0-9+/]{32,}={0,3}/y),
  wordStart("groq-key", "gsk_", /[A-Za-z0-9]{52}/y),
  wordStart("harness-key", "pat. sat.", /[\w-]{22}\.[A-Za-z0-9]{24}\.[A-Za-z0-9]{20}/y),
  wordStart("heroku-key", "HRKU-", /[\w-]{36,}/y),
  wholeWord("huggingface-token", "hf_ api_org_", /[A-Za-z]{34}/y, isMixedCase),
  wholeWord("infracost-key", "ico-", /[A-Za-z0-9]{32}/y, isRandom),
  wordStart("intra42-secret", "s-s4t2ud- s-s4t2af-", /[0-9a-fA-F]{64}/y),
  // Found by its dot, because a long run of `eyJ` would be scanned again from each of them.
  anywhere("jwt", ".eyJ", /(?<=(?<head>eyJ[\w-]{8,2048})\.eyJ)[\w-]{8,16384}\.[\w-]{10,}/dy),
  // A JWT that was encoded in base64 once more.
  wordStart("jwt", "ZXlK", /[\w+/-]{48,}={0,2}/y),
  anywhere("linear-key", "lin_api_", /[A-Za-z0-9]{40}/y),
  wholeWord("lob-key", "live_ test_", /[0-9a-f]{35}|pub_[0-9a-f]{31}/y),
  wholeWord("mailchimp-key", "-us", /(?<=(?<head>[0-9a-f]{32})-us)\d\d?/dy),
  // The lookbehind leaves names such as `cache-key-<md5>` alone.
  wholeWord("mailgun-key", "key- pubkey-", /(?<![_/-]key-)[0-9a-f]{32}/y),
  wordStart("mapbox-token", "sk.eyJ", /[\w-]{50,400}\.[\w-]{22}/y),
  wholeWord("maxmind-key", "_mmk", /(?<=(?<head>[A-Za-z0-9]{6}_[A-Za-z0-9]{29})_mmk)/dy),
  wordStart("netlify-token", "nfp_", /[A-Za-z0-9]{36}/y),
  wordStart("new-relic-key", "NRAK- NRJS-", /[A-Za-z0-9]{19,}/y),
  wordStart("new-relic-key", "NRII-", /[\w-]{32}/y),
  wordStart("notion-token", "ntn_", /[A-Za-z0-9]{46,}/y),
  wholeWord("npm-token", "npm_", /[A-Za-z0-9]{36}/y),
  wholeWord("octopus-key", "API-", /[A-Z0-9]{26,32}/y, isRandom),
  wordStart("openai-key", "sk-proj- sk-svcacct- sk-admin-", /[\w-]{40,}/y),
  wordStart("openai-key", "sk-", /[A-Za-z0-9]{20}T3BlbkFJ[A-Za-z0-9]{20}/y),
  wordStart("openrouter-key", "sk-or-v1-", /[0-9a-f]{64}/y),
  wordStart("openshift-token", "sha256~", /[\w-]{43}/y),
  wordStart("perplexity-key", "pplx-", /[A-Za-z0-9]{48,}/y),
  wordStart("plaid-token", "access-", /(?:sandbox|development|production)-[0-9a-f]{8}-[0-9a-f-]{27}/y),
  anywhere("planetscale-token", "pscale_tkn_ pscale_oauth_ pscale_pw_", /[\w=.-]{31,63}[\w=-]/y),
  wordStart("postman-key", "PMAK-", /[0-9a-fA-F]{24}-[0-9a-fA-F]{34}/y),
  wholeWord("prefect-key", "pnu_ pnb_", /[A-Za-z0-9]{36}/y),
  wordStart("pulumi-token", "pul-", /[0-9a-f]{40}/y),
  anywhere("pypi-token", "pypi-AgE", /[\w-]{50,}/y),
  wordStart("readme-key", "rdme_", /[a-z0-9]{70}/y),
  wholeWord("replicate-token", "r8_", /[A-Za-z0-9]{37}/y),
  anywhere("rubygems-key", "rubygems_", /[0-9a-f]{48}/y),
  wholeWord("scalingo-token", "tk-us-", /[\w-]{48}/y),
  wordStart("sendgrid-key", "SG.", /[\w-]{22}\.[\w-]{43}|[\w=.-]{66}(?![\w=-])/y, isRandom),
  anywhere("sentry-token", "sntryu_", /[0-9a-f]{64}/y),
  anywhere("sentry-token", "sntrys_", /[\w+/=]{60,}/y),
  wordStart("settlemint-token", "sm_aat_ sm_pat_ sm_sat_", /[A-Za-z0-9]{16,}/y),
  wordStart("shippo-token", "shippo_live_ shippo_test_", /[0-9a-fA-F]{40}/y),
  anywhere("shopify-token", "shpat_ shpca_ shppa_ shpss_", /[0-9a-fA-F]{32}/y),
  anywhere("slack-token", "xoxb- xoxe- xoxo- xoxp- xoxs- xoxa- xoxr-", /\d{1,14}-[A-Za-z0-9-]{10,}/y),
  anywhere("slack-token", "xoxe.xoxb- xoxe.xoxp- xapp-", /\d-[A-Za-z0-9-]{20,}/y),
  wordStart("slack-token", "xoxa- xoxr-", /(?:\d-)?[A-Za-z0-9]{8,}/y, isRandom),
  anywhere("slack-webhook", "hooks.slack.com/", /(?:services|workflows|triggers)\/(?<secret>[A-Za-z0-9+/]{40,100})/dy),
  wordStart("sonar-token", "squ_ sqp_ sqa_", /[A-Za-z0-9]{40}/y),
  wordStart("sourcegraph-token", "sgp_", /(?:[0-9a-fA-F]{16}_|local_)?[0-9a-fA-F]{40}/y),
  wordStart("square-token", "sq0atp- sq0csp-", /[\w-]{22,}/y),
  wholeWord("square-token", "EAAA", /[\w-]{22,60}/y, isNotBinary),
  wordStart("stripe-key", "sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_", /[A-Za-z0-9]{10,}/y, isLongOrRandom),
  wordStart("stripe-webhook-secret", "whsec_", /[A-Za-z0-9+/]{32,64}/y),
  wordStart("supabase-key", "sbp_", /[0-9a-f]{40}/y),
  wordStart("supabase-key", "sb_secret_", /[\w-]{22,60}/y),
  wordStart("tailscale-key", "tskey-", /[a-z]{3,10}-[A-Za-z0-9]{8,20}-[A-Za-z0-9]{20,64}/y),
  anywhere("teams-webhook", ".office.com/webhookb2/", /(?<secret>[\w@-]{73}\/IncomingWebhook\/[\w/-]{69,})/dy),
  anywhere("telegram-token", ":A", /(?<=(?<head>\d{8,16}):A)[\w-]{34}(?![\w-])/dy),
  anywhere("terraform-token", ".atlasv1.", /(?<=(?<head>[A-Za-z0-9]{14})\.atlasv1\.)[\w=-]{60,90}/dy),
  wholeWord("twilio-key", "SK", /[0-9a-fA-F]{32}/y),
  wordStart("typeform-token", "tfp_", /[\w=.-]{39,}[\w=-]/y, isRandom),
  anywhere("url-password", "://", /[^\s:/@"'<>]{0,128}:(?<secret>[^\s/?#"'<>\\`,]{3,256})@(?=[\w[$])/dy, isPassword),
  wordStart("vault-token", "hvs. hvb. hvr.", /[\w-]{24,}/y),
  wholeWord("vault-token", "s.", /[A-Za-z0-9]{24}/y, (value) => Secret.unusualShare(value) > 0.5),
  wordStart("xai-key", "xai-", /[A-Za-z0-9]{80}/y),
  wholeWord("yandex-key", "AQVN", /[\w-]{35,38}/y, isNotBinary),
  wordStart("yandex-token", "t1.", /[\w-]{1,512}={0,2}\.[\w-]{86}={0,2}/y),
]
