/** Tells from its name whether a variable holds a secret. */
import * as Names from "../../shell/Names.ts"

const SECRET_ENDING = /(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|APIKEY|_(KEY|PASS|PWD|PW|AUTH))(_|\d*$)/
const SECRET_WORD = /((^|_)(JWT|BEARER|CREDENTIALS?|CREDS|PAT|COOKIE|AUTHORIZATION)|^SSHPASS|^AUTH_HEADER)(_|\d*$)/

/** A name with one of these as its last word describes a secret without holding it, as `TOKEN_FILE` does. */
const METADATA = `FILE PATH DIR NAME ID ARN URL URI ENDPOINT HOST COUNT LIMIT LENGTH LEN SIZE TYPE SOCK TTL EXPIRY ENABLED
  SET PREFIX USER USERNAME METHOD MODE REGION VERSION BUDGET USAGE RATE DOMAIN PROVIDER STORE HELPER`
const OTHER_KEY = /(^|_)(PUB|CACHE|SORT|PRIMARY|PARTITION|OBJECT|S3|ISSUE|JIRA|PROJECT|IDEMPOTENCY|SSH|GPG|HOST)_KEY$/
const HARMLESS_PART = /PUBLIC|PUBLISHABLE|(NEXT|PAGE|CONTINUATION)_TOKEN|APPLICATION_CREDENTIALS/
const FLAG_OR_COUNT = /^(MAX|NUM|HAS|IS|USE|NO|SKIP)_|^TESTS?_PASS$/

const lastWord = (name: string): string => name.slice(name.lastIndexOf("_") + 1).toUpperCase()

export const isSecret = (name: string): boolean => {
  const upper = name.slice(0, 200).toUpperCase()
  if (name === "secret" || !(SECRET_ENDING.test(upper) || SECRET_WORD.test(upper))) return false
  return (
    !Names.has(METADATA, lastWord(upper)) && ![OTHER_KEY, HARMLESS_PART, FLAG_OR_COUNT].some((it) => it.test(upper))
  )
}

const SERVICE_URL = /(^|_)(DATABASE|DB|POSTGRES|POSTGRESQL|MYSQL|MONGO|MONGODB|REDIS|AMQP|WEBHOOK)_UR[LI]$/i

/** Also includes URLs that usually contain a password. They may be passed to a client, but not printed. */
export const isSecretToPrint = (name: string): boolean =>
  isSecret(name) || SERVICE_URL.test(name) || /(^|_)(DSN|CONNECTION_STRING)$/i.test(name)

const SETTINGS = `PORT HOST HOSTNAME DOMAIN ENV ENVIRONMENT STAGE DEBUG LEVEL MODE REGION NAME VERSION TZ TIMEZONE LANG
  LOCALE TIMEOUT ENABLED DRIVER PROVIDER MODEL BUCKET DIR`
const PUBLIC_SETTING = /(^|_)BASE_URL$|^(NEXT|EXPO|NUXT)_PUBLIC_|^(APP|API|SITE|FRONTEND|BACKEND)_URL$/i

/** Names that are clearly not secret. In an env file, any other name may hold a secret, whatever it looks like. */
export const isSetting = (name: string): boolean =>
  (Names.has(SETTINGS, lastWord(name)) || PUBLIC_SETTING.test(name)) && !isSecretToPrint(name)
