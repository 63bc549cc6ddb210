/** Guesses at what a program starts when its name is computed, or is not one that the reader knows. */
import * as Command from "../Command.ts"
import * as Names from "../Names.ts"
import * as Word from "../Word.ts"
import * as Inner from "./Inner.ts"

/** These take the names of other programs as data, and do not run them. */
export const isInert =
  Names.oneOf(`echo printf man info tldr help which whereis whatis apropos type hash ls stat file wc du cp mv ln
  rm mkdir rmdir touch chmod chown cd pushd test [ : true false alias export local declare read complete pgrep pkill killall
  pidof apt apt-get apt-cache dpkg dnf yum apk pacman brew snap choco winget scoop pip pip3 go say logger notify-send tar
  zip unzip tree basename dirname code open pytest jest vitest eslint prettier systemctl service journalctl history
  set getopt`)

const guessed = Names.table({ "push reset clean stash add checkout branch": "git", publish: "npm", "-rf -fr": "rm" })

/** `$GIT push` is probably git, and so is `$TOOL push`. */
const computed: Inner.Wrapper = ({ name, args }, { isWatched }) => {
  const named = name.variables
    .map((variable) => variable.toLowerCase().replace(/_(bin|cmd|path|exe)$/, ""))
    .find(isWatched)
  const program = named ?? guessed(args[0]?.text ?? "")
  return Inner.argv(program === undefined ? args : [Word.literal(program), ...args], { isGuess: true })
}

/** How many words of its own an unknown wrapper may have. */
const MAX_LEAD = 8

export const wrapper: Inner.Wrapper = (command, context) => {
  const { program, name, args } = command
  const written = context.textOf(name)
  if (written !== undefined && name.text.includes("/") && !/^#!(?!.*sh\b)/.test(written.text))
    return Inner.script(written.text, { ...Inner.writtenTo(name, command), parameters: args, isGuess: true })
  if (program === "" || isInert(program) || /^(get|write|select)-/.test(program) || context.isWatched(program))
    return []
  if (!name.isKnown && /^[$`][^/]*$/.test(name.text)) return computed(command, context)

  // These subcommands describe the command that follows, and do not run it.
  if (Names.has("explain help which", args[0]?.text)) return []
  const lead = args.slice(0, MAX_LEAD)
  const isProgram = (text: string): boolean => context.isWatched(Command.programOf(text)) || /^(ba|z)?sh$/.test(text)
  const start = lead.findIndex(({ text }, index) => index < args.length - 1 && !/\s/.test(text) && isProgram(text))
  if (start >= 0) return Inner.argv(args.slice(start), { isGuess: true })
  const announced = args.find((_, index) =>
    /^(-c|--|--(command|cmd|exec|run)|run|exec)$/.test(args[index - 1]?.text ?? ""),
  )
  return announced?.text.includes(" ") ? Inner.script(announced.text, { isGuess: true }) : []
}
