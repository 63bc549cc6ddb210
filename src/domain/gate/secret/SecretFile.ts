/** Tells from its path whether a file holds secrets. */
import * as Names from "../../shell/Names.ts"

export type Kind = "env" | "credentials" | "key" | "process"

const TEMPLATE = /.[._-](example|sample|template|tmpl|tpl|dist|defaults?(?!_cred)|schema|j2)([._-]|$)/
const PUBLIC_OR_ENCRYPTED = /.[._-](pub|public|enc|gpg|age|vault)([._-]|$)/
const SOURCE = /\.([cm]?[jt]sx?|py|rb|go|rs|java|php|cs|md|mdx|rst|html|lock|c|h|swift|kt|exs?|vue)$/
const ENV = "*.env .env.* .env_* .env-* .envrc .dev.vars .flaskenv .secret .secrets"
const KEYS = "id_rsa* id_dsa* id_ecdsa* id_ed25519* ssh_host_*_key *.key *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.pem"
const CERTIFICATE = /^(?!.*(key|priv)).*(cert|chain|bundle|\bca\b|crt|csr|root|dhparam).*\.pem$|pub(lic)?_?key/

const CREDENTIALS = `.netrc _netrc .pgpass pgpass.conf .my.cnf .mylogin.cnf .git-credentials .pypirc .vault-token .s3cfg
  .boto .dockercfg .htpasswd .terraformrc .vault_pass* .vault-pass* .credentials.json credentials.json credentials.toml
  credentials.tfrc.json *_credentials.json *-credentials.json client_secret*.json *service-account*.json
  *service_account*.json *serviceaccount*.json *-adminsdk-*.json sa-key.json gcp-key.json secrets.json secrets.yml
  secrets.yaml secrets.toml secret*.tfvars *.tfstate *.tfstate.backup kubeconfig *.kubeconfig kubeconfig.y*ml
  .aws/credentials .aws/sso/cache/* .aws/cli/cache/* .docker/config.json containers/auth.json .kube/config gh/hosts.yml
  glab-cli/config.yml .config/hub git/credentials .cargo/credentials .gem/credentials gem/credentials gcloud/*.db
  gcloud/legacy_credentials/*/* .azure/*token* composer/auth.json .composer/auth.json .m2/settings.xml rclone/rclone.conf
  .gradle/gradle.properties doctl/config.yaml .fly/config.yml .pulumi/credentials.json .codex/auth.json pypoetry/auth.toml
  huggingface/token .gnupg/private-keys*/* sops/age/keys.txt etc/shadow etc/gshadow run/secrets/* serviceaccount/token k3s/k3s.yaml
  kubernetes/admin.conf .sentryclirc .databrickscfg kaggle.json stripe/config.toml configstore/firebase-tools.json ngrok.yml
  .wrangler/config/*.toml .dbt/profiles.yml local.settings.json wireguard/*.conf com.vercel.cli/auth.json netlify/config.json
  .railway/config.json .supabase/access-token .snowflake/connections.toml .snowsql/config .modal.toml hcloud/cli.toml
  .config/linode-cli scw/config.yaml .config/argocd/config .circleci/cli.yml github-copilot/*s.json .gemini/oauth_creds.json
  .passwd-s3fs .mc/config.json .authinfo .smbcredentials .hex/hex.config .sbt/.credentials .ivy2/.credentials
  .pg_service.conf mysql/debian.cnf .msmtprc .fetchmailrc .ftpconfig .vscode/sftp.json *.publishsettings tomcat-users.xml
  key.properties keystore.properties secrets.properties sentry.properties app/config/parameters.yml`

/** Source code in which an application's installer has put its passwords. */
const CREDENTIALS_IN_CODE = `wp-config.php sites/*/settings.php sites/*/settings.local.php app/etc/env.php localsettings.php
  config.inc.php local_settings.py *.secret.exs`

/** Tests whether a path ends in one of these. A `*` does not match across a slash. */
const endingIn = (paths: string): ((path: string) => boolean) => {
  let entries: ReadonlyArray<{ readonly pattern: string; readonly piece: string }> | undefined
  return (path) => {
    // Nearly every path fails on a pattern's last piece of plain text, which is quick to look for.
    entries ??= Names.split(paths).map((pattern) => ({
      pattern,
      piece: pattern.split("*").findLast((text) => text.length > 1) ?? "",
    }))
    return entries.some(
      ({ pattern, piece }) =>
        path.includes(piece) && Names.fits(pattern, path.split("/").slice(-pattern.split("/").length).join("/")),
    )
  }
}

const isEnvFile = endingIn(ENV)
const isKeyFile = endingIn(KEYS)
const isCredentialFile = endingIn(CREDENTIALS)
const isCredentialCode = endingIn(CREDENTIALS_IN_CODE)

/** A project's own .npmrc mostly holds settings; the one in a home folder holds the login. */
const HOME = /(^\/(~|\$\{?home\}?|\/root)|userprofile|\/(home|users)\/[^/]+)\/[^/]+$/

const byName = (path: string, name: string, home: string): Kind | undefined => {
  if (isEnvFile(name)) return "env"
  if (isKeyFile(name)) return CERTIFICATE.test(name) || path.includes("/certs/ca") ? undefined : "key"
  if (path.endsWith(`/.ssh/${name}`) && !/^(config|known_hosts|authorized_keys|allowed_signers|rc$|$)/.test(name))
    return "key"
  const isLogin = Names.has(".npmrc .yarnrc.yml", name) && (path.endsWith(`${home}/${name}`) || HOME.test(path))
  return isLogin || isCredentialFile(path) || isCredentialCode(path) ? "credentials" : undefined
}

/** `path` may be relative, and may have backslashes. */
export const kindOf = (path: string, home: string): Kind | undefined => {
  const folded = `/${path.slice(-256).replaceAll("\\", "/").toLowerCase()}`
  const name = folded.slice(folded.lastIndexOf("/") + 1)
  if (name === "environ" && /\/proc\/.+\//.test(folded)) return "process"
  const kind = byName(folded, name, home.toLowerCase())
  if (kind === undefined || TEMPLATE.test(name) || PUBLIC_OR_ENCRYPTED.test(name)) return undefined
  if (/\/(node_modules|fixtures?|testdata)\//.test(folded)) return undefined
  return SOURCE.test(name) && !isCredentialCode(folded) ? undefined : kind
}

const USUAL = ".env .env.local .env.production id_rsa id_ed25519 credentials config.json hosts.yml .netrc environ"

/** Like `kindOf`, for a glob. It must be aimed at secret files: `*` does not count just because it may match some. */
export const kindOfPattern = (pattern: string, home: string): Kind | undefined => {
  const cut = pattern.lastIndexOf("/") + 1
  const [folder, name] = [pattern.slice(0, cut), pattern.slice(cut, cut + 256).replace(/\?|\[[^\]]*\]/g, "*")]
  const isBroad = name.startsWith("*") && !name.includes("env")
  const candidates = Names.split(USUAL).filter((usual) => Names.fits(name, usual))
  // A broad pattern counts only in a folder where ordinary names are secret files, such as ~/.aws.
  const named = candidates.filter((usual) => !isBroad || kindOf(usual, home) === undefined)
  return [name, ...named].map((candidate) => kindOf(folder + candidate, home)).find((kind) => kind !== undefined)
}
