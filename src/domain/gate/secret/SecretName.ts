/** Tells from its name whether a variable holds a secret. */

const SECRET =
  /(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|APIKEY|(^|_)(JWT|BEARER|CREDENTIALS?|CREDS|PAT|COOKIE|AUTHORIZATION)|_(KEY|PASS|PWD|PW|AUTH)|^SSHPASS|^AUTH_HEADER)(_|\d*$)/
const ABOUT_ONE =
  /_(FILE|PATH|DIR|NAME|ID|ARN|URL|URI|ENDPOINT|HOST|COUNT|LIMIT|LENGTH|LEN|SIZE|TYPE|SOCK|TTL|EXPIRY|ENABLED|SET|PREFIX|USER|USERNAME|METHOD|MODE|REGION|VERSION|BUDGET|USAGE|RATE|DOMAIN|PROVIDER|STORE|HELPER)$/
const HARMLESS =
  /PUBLIC|PUBLISHABLE|(^|_)(PUB|CACHE|SORT|PRIMARY|PARTITION|OBJECT|S3|ISSUE|JIRA|PROJECT|IDEMPOTENCY|SSH|GPG|HOST)_KEY$|(NEXT|PAGE|CONTINUATION)_TOKEN|^(MAX|NUM|HAS|IS|USE|NO|SKIP)_|APPLICATION_CREDENTIALS|^TESTS?_PASS$|^secret$/

export const isSecret = (name: string): boolean => {
  const upper = name.slice(0, 200).toUpperCase()
  return SECRET.test(upper) && !ABOUT_ONE.test(upper) && !HARMLESS.test(upper) && !HARMLESS.test(name)
}

/** Also the addresses that usually have a password in them. Handing one to its client is what it is for. */
export const isSecretToPrint = (name: string): boolean =>
  isSecret(name) ||
  /(^|_)(DATABASE|DB|POSTGRES|POSTGRESQL|MYSQL|MONGO|MONGODB|REDIS|AMQP|WEBHOOK)_UR[LI]$|(^|_)(DSN|CONNECTION_STRING)$/i.test(
    name,
  )

const SETTING =
  /(^|_)(PORT|HOST|HOSTNAME|DOMAIN|ENV|ENVIRONMENT|STAGE|DEBUG|LEVEL|MODE|REGION|NAME|VERSION|TZ|TIMEZONE|LANG|LOCALE|TIMEOUT|ENABLED|DRIVER|PROVIDER|MODEL|BUCKET|DIR|BASE_URL)$|^(NEXT|EXPO|NUXT)_PUBLIC_|^(APP|API|SITE|FRONTEND|BACKEND)_URL$/i

/** Plainly no secret. In an env file, a name that merely does not look like one may hold one all the same. */
export const isSetting = (name: string): boolean => SETTING.test(name) && !isSecretToPrint(name)
