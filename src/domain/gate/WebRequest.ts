/** The request that a web client such as `curl`, or a forge's `api` command, would send. */
import type { Command } from "../shell/Command.ts"
import * as Names from "../shell/Names.ts"
import * as Options from "../shell/Options.ts"
import * as Word from "../shell/Word.ts"

export interface WebRequest {
  /** In upper case. */
  readonly method: string
  readonly addresses: ReadonlyArray<Address>
  /** Every argument and the standard input, any of which may be the body. */
  readonly texts: ReadonlyArray<string>
}

export interface Address {
  /** With its port. For `gh api` it is the first step of the path. */
  readonly host: string
  /** Without the query and a closing slash. */
  readonly path: string
  readonly query: string
}

const BODY = /^(-[fF]|--(field|raw-field|input|post-data)|-body)/
const CURL_BODY = /^(-[sSLfkiv]*[dFT]|--(data|json|form|upload-file))/
/** HTTPie's `name=value` and `name:=json`. */
const HTTPIE_BODY = /^[\w-]+:?=(?!=)/

const bodySign = (program: string): RegExp => {
  if (program === "curl") return CURL_BODY
  return Names.has("http https xh", program) ? HTTPIE_BODY : BODY
}

const methodOf = ({ program, args }: Command): string => {
  const texts = Word.texts(args)
  const named =
    Options.find(args, "-X --request --method -method")?.text ?? texts.find(Names.oneOf("GET PUT POST PATCH DELETE"))
  const hasBody = texts.some((text) => bodySign(program).test(text)) && !(program === "curl" && texts.includes("-G"))
  return named?.toUpperCase() ?? (hasBody ? "POST" : "GET")
}

const ADDRESS = /^(?:--url=)?(?:https?:\/\/)?(?:[^/@\s]*@)?([^/?\s]*)([^?\s]*)(?:\?(.*))?$/
const NOT_AN_ADDRESS = "-o -d -H -T -F -f -u --output --data --header --field --raw-field --input --jq"

const addressesOf = ({ args }: Command): ReadonlyArray<Address> =>
  args
    .filter((_, index) => !Names.has(NOT_AN_ADDRESS, args[index - 1]?.text))
    .flatMap(({ text }) => {
      const [, host, path = "", query = ""] = ADDRESS.exec(text.slice(0, 2000)) ?? []
      const isAddress = host !== undefined && (path !== "" || /[.:]/.test(host)) && !host.startsWith("-")
      return isAddress ? [{ host: host.toLowerCase(), path: path.replace(/\/$/, ""), query }] : []
    })

export const of = (command: Command): WebRequest => ({
  method: methodOf(command),
  addresses: addressesOf(command),
  texts: [...Word.texts(command.args), command.input.text?.text ?? ""],
})

export const isWrite = (command: Command): boolean => !Names.has("GET HEAD OPTIONS", methodOf(command))

/** The names that follow the keyword of a GraphQL mutation, such as `volumeDelete`. */
export const mutations = ({ texts }: WebRequest): ReadonlyArray<string> =>
  texts.flatMap((text) =>
    Array.from(
      text.matchAll(/\bmutation\b[^{]{0,300}\{(?:\s|\\n){0,40}(?:\w{1,40}: ?)?(\w+)/g),
      ([, name = ""]) => name,
    ),
  )
