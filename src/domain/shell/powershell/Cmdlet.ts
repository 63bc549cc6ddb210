/** Gives each cmdlet and each of its parameters one spelling. */
import * as Names from "../Names.ts"
import * as Word from "../Word.ts"

const aliased = Names.table({
  "gc cat type": "get-content",
  "gci ls dir": "get-childitem",
  gi: "get-item",
  "ri rm del erase rd rmdir": "remove-item",
  "cpi cp copy": "copy-item",
  "mi mv move": "move-item",
  "rni ren": "rename-item",
  "ni md mkdir": "new-item",
  si: "set-item",
  ac: "add-content",
  clc: "clear-content",
  "sl cd chdir": "set-location",
  pushd: "push-location",
  popd: "pop-location",
  "gl pwd": "get-location",
  rvpa: "resolve-path",
  "echo write": "write-output",
  sls: "select-string",
  "% foreach": "foreach-object",
  "? where": "where-object",
  select: "select-object",
  sort: "sort-object",
  measure: "measure-object",
  tee: "tee-object",
  ft: "format-table",
  fl: "format-list",
  gv: "get-variable",
  iex: "invoke-expression",
  icm: "invoke-command",
  iwr: "invoke-webrequest",
  irm: "invoke-restmethod",
  "saps start": "start-process",
})

const VERBS = `add clear compress convert convertto convertfrom copy expand export foreach format get import initialize
  invoke join measure move new out pop publish push remove rename resolve select set sort split start tee test where write`

const isCmdlet = (name: string): boolean => Names.has(VERBS, /^([a-z]+)-[a-z0-9]+$/.exec(name)?.[1])

/** The cmdlet that a name or alias stands for. `rm -rf` and the like mean the Unix program, not the alias. */
export const named = (written: string, args: ReadonlyArray<string>): string | undefined => {
  const name = written.toLowerCase().replace(/^microsoft\.[\w.]+\\/, "")
  if (name === "rm" && args.some((arg) => /^-(-|[rfvd]{2,}$)/i.test(arg))) return undefined
  return aliased(name) ?? (name === "sc" && !/^[a-z]+$/.test(args[0] ?? "") ? "set-content" : [name].find(isCmdlet))
}

// An abbreviation means the first parameter that it matches: the cmdlet's own first, then the shared ones.
const ownParameters = Names.table({
  "get-content": "raw tail totalcount wait",
  "get-childitem": "filter file directory depth name hidden",
  "select-string": "pattern quiet list simplematch notmatch context casesensitive allmatches raw",
  "select-object": "property expandproperty first last",
  "start-process": "filepath argumentlist workingdirectory wait windowstyle verb nonewwindow passthru",
  "invoke-expression": "command",
  "invoke-command": "computername session scriptblock hostname",
  "invoke-sqlcmd": "query inputfile database serverinstance",
  "invoke-webrequest invoke-restmethod": "uri method headers body outfile",
  "out-file tee-object": "filepath append",
  "new-item rename-item": "name newname itemtype target",
  "join-path": "childpath",
})
const SHARED = "path literalpath recurse force filter include exclude destination value whatif confirm erroraction"
const shortened = Names.table({ "lp pspath": "literalpath", ea: "erroraction", wi: "whatif", args: "argumentlist" })

export const parameter = (cmdlet: string, written: string): string => {
  const name = written.toLowerCase()
  const known = Names.split(`${ownParameters(cmdlet) ?? ""} ${SHARED}`)
  return `-${shortened(name) ?? (known.includes(name) ? name : known.find((full) => full.startsWith(name))) ?? name}`
}

const isSwitch = Names.oneOf(
  "-recurse -force -whatif -confirm -verbose -debug -raw -file -directory -hidden -wait -nonewwindow -passthru -append -nonewline -parent -leaf -resolve",
)

/** The values of these parameters. An empty name selects the positional arguments. */
export const values = (args: Word.Words, names: string): Word.Words => {
  const wanted = names.split(" ")
  let open = ""
  return args.filter(({ text }) => {
    const owner = open
    const isParameter = /^-[a-z]+$/.test(text)
    if (isParameter) open = isSwitch(text) ? "" : text
    // Only these take lists. After any other, the second word is a positional one.
    else if (!/^-(include|exclude|argumentlist)$/.test(open)) open = ""
    return !isParameter && wanted.includes(owner)
  })
}

/** The paths that a cmdlet is given, by name or by position. */
export const paths = (args: Word.Words): Word.Words => values(args, " -path -literalpath -filepath")

export const has = (args: Word.Words, name: string): boolean => args.some(({ text }) => text === name)

const fromUtf16 = (base64: string): string | undefined => {
  const digits = base64.replace(/={1,2}$/, "")
  if (/[^A-Za-z\d+/]/.test(digits) || digits.length % 4 === 1) return undefined
  return atob(digits).replace(/[^]{2}/g, (pair) => String.fromCharCode(pair.charCodeAt(0) + 256 * pair.charCodeAt(1)))
}

/** Rewrites the arguments of `pwsh`, so that encoded or positional code follows a plain `-Command`. */
export const withPlainCommand = (args: Word.Words): Word.Words => {
  for (let index = 0, word = args[0]; word !== undefined; word = args[++index]) {
    const name = /^(?:--?|\/)([a-z]+)$/.exec(word.text.toLowerCase())?.[1]
    const command = Word.literal("-Command")
    if (name === undefined) return /\.ps1$/i.test(word.text) ? args : [command, ...args.slice(index)]
    if ("file".startsWith(name)) return args
    if ("command".startsWith(name)) return [command, ...args.slice(index + 1)]
    if (name === "ec" || "encodedcommand".startsWith(name))
      return [command, Word.literal(fromUtf16(args[index + 1]?.text ?? "") ?? "")]
    if (/^(e[xp]|w|o|inp|if|v|conf|set)/.test(name)) index++
  }
  return args
}
