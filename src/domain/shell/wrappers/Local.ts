/** Wrappers that start a command on this machine. */
import * as Xtrace from "../bash/Xtrace.ts"
import * as KnownOutput from "../KnownOutput.ts"
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import * as Cmdlet from "../powershell/Cmdlet.ts"
import * as Expression from "../powershell/Expression.ts"
import * as Word from "../Word.ts"
import * as Inner from "./Inner.ts"

/** A wrapper that takes its own options (`valued` ones with a value), then `skipped` operands, then the command. */
const prefix =
  (valued = "", skipped = 0): Inner.Wrapper =>
  ({ args }) =>
    Inner.withSettings(Options.leading(Options.leading(args, valued).operands.slice(skipped)).operands)

const env: Inner.Wrapper = ({ args }) => {
  const valued = "-u --unset -C --chdir -S --split-string -P"
  const given = Options.leading(args[0]?.text === "-" ? args.slice(1) : args, valued)
  const isCleared = args[0]?.text === "-" || Options.has(given, "-i --ignore-environment")
  const unset = isCleared ? ["PATH", "ANTHROPIC_API_KEY"] : Word.texts(Options.values(given, "-u --unset"))
  const environment = unset.map((name) => [name, undefined] as const)
  const details = { folder: Options.value(given, "-C --chdir"), environment }
  const split = Options.values(given, "-S --split-string")
  return split.length > 0
    ? Inner.line([...split, ...given.operands], details)
    : Inner.withSettings(given.operands, details)
}

const sudo: Inner.Wrapper = ({ args, input }) => {
  const given = Options.leading(args, "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir")
  if (Options.has(given, "-l --list -e --edit")) return []
  if (given.operands.length === 0) return Inner.script(input.text?.text, { usesInput: true })
  const start = Options.has(given, "-s -i") && given.operands.length === 1 ? Inner.line : Inner.withSettings
  return start(given.operands, { folder: Options.value(given, "-D --chdir") })
}

const scriptOf: Inner.Wrapper = (command, { textOf }) => {
  const { args, input } = command
  const words = args.map((word) => (/^\+[a-zA-Z]+$/.test(word.text) ? Word.literal(`-${word.text.slice(1)}`) : word))
  const given = Options.leading(words, "-o -O --rcfile --init-file --command")
  const [first, ...rest] = given.operands
  if (Options.has(given, "-n --version --help")) return []
  if (Options.has(given, "-c --command"))
    return Inner.script((Options.value(given, "--command") ?? first)?.text, { parameters: rest.slice(1) })
  if (first === undefined || /^(-|\/dev\/stdin)$/.test(first.text) || Options.has(given, "-s"))
    return Inner.script((input.text ?? (input.file && textOf(input.file)))?.text, { usesInput: true })
  const text = textOf(first)
  if (text !== undefined) return Inner.script(text.text, { ...Inner.writtenTo(first, command), parameters: rest })
  // The arguments after the script's name are its own, so `+x` among them stays as it is.
  return Inner.argv(args.slice(-given.operands.length), { isGuess: true, interpreter: "bash" })
}

const shell: Inner.Wrapper = (command, context) =>
  scriptOf(command, context).map((inner) => ({ ...inner, isTraced: Xtrace.switchedBy(command.args) === true }))

const powerShell: Inner.Wrapper = ({ args, input }) => {
  const [flag, ...code] = Cmdlet.withPlainCommand(args)
  const file = flag?.text === "-Command" ? -1 : args.findIndex(({ text }) => /\.ps1$/i.test(text))
  if (file >= 0) {
    const words = args.slice(file).map((word, index) => (index === 0 ? Expression.withSlashes(word) : word))
    return Inner.argv(words, { isGuess: true })
  }
  const source = flag?.text === "-Command" ? Word.texts(code).join(" ") : ""
  return Inner.script(source === "" || source === "-" ? input.text?.text : source, {}, "powershell")
}

const withCommandOption: Inner.Wrapper = ({ args, input }) =>
  Inner.script((Options.find(args, "-c --command --run") ?? input.text)?.text)

const replaced = (words: Word.Words, mark: string, item: Word.Word): Word.Words =>
  words.map((word) => {
    if (word.text === mark) return item
    const pieces = word.text.split(mark)
    if (pieces.length === 1 || pieces.length > 9) return word
    return { ...Word.join([word, item]), text: pieces.join(item.text) }
  })

const MAX_ITEMS = 32

/** Replaces the placeholder with each item. Without a placeholder, the items are appended. */
const applied = (words: Word.Words, mark: string | undefined, items: Word.Words): ReadonlyArray<Word.Words> => {
  if (mark === undefined || !words.some(({ text }) => text.includes(mark))) return [[...words, ...items]]
  const each = items.length > MAX_ITEMS ? [Word.unknown("$ITEM", { sources: Word.join(items).sources })] : items
  return each.map((item) => replaced(words, mark, item))
}

const itemsOf = ({ input }: Parameters<Inner.Wrapper>[0], file?: Word.Word): Word.Words => {
  if (input.text === undefined || file !== undefined) return [Word.unknown("$ITEM", { sources: input.from })]
  return Word.fields({ ...input.text, sources: [...input.text.sources, ...input.from] })
}

const xargs: Inner.Wrapper = (command) => {
  const valued = "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs"
  const given = Options.leading(command.args, valued)
  const mark = Options.value(given, "-I -J --replace")?.text || (Options.has(given, "-i --replace") ? "{}" : undefined)
  return applied(given.operands, mark, itemsOf(command, Options.value(given, "-a --arg-file")))
    .filter(() => given.operands.length > 0)
    .flatMap((words) => Inner.argv(words, { usesInput: true }))
}

const parallel: Inner.Wrapper = (command) => {
  const { operands } = Options.leading(command.args, "-j -P -n -N -S -a -I --jobs --delay --timeout --joblog --halt")
  const split = operands.findIndex(({ text }) => text.startsWith(":::"))
  const template = split < 0 ? operands : operands.slice(0, split)
  const listed = operands.slice(split).filter(({ text }) => !text.startsWith(":::"))
  if (template.length === 0)
    return (split < 0 ? [command.input.text] : listed).flatMap((job) => Inner.script(job?.text, { usesInput: true }))
  return applied(template, "{}", split < 0 ? itemsOf(command) : listed).flatMap((words) =>
    (template[0]?.text.includes(" ") ? Inner.line : Inner.argv)(words, { usesInput: true }),
  )
}

const find: Inner.Wrapper = (command) => {
  const actions: Array<Array<Word.Word>> = []
  let open: Array<Word.Word> | undefined
  for (const word of command.args)
    if (open === undefined && /^-(exec|ok)(dir)?$/.test(word.text)) actions.push((open = []))
    else if (word.text === ";" || word.text === "+") open = undefined
    else open?.push(word)
  const items = actions.length > 0 ? KnownOutput.found(command) : []
  return actions
    .flatMap((words) => (words.some(({ text }) => text.includes("{}")) ? applied(words, "{}", items) : [words]))
    .flatMap((words) => Inner.argv(words))
}

const fd: Inner.Wrapper = (command) => {
  const start = command.args.findIndex(({ text }) => /^(-[xX]|--exec(-batch)?)$/.test(text))
  if (start < 0) return []
  const [name] = Options.read(command.args.slice(0, start), "-e -t -d -E").operands
  const item = Word.unknown(name?.text.replace(/[\\^$]/g, "") ?? "$ITEM", { sources: [command] })
  return applied(command.args.slice(start + 1), "{}", [item]).flatMap((words) => Inner.argv(words))
}

const tmux: Inner.Wrapper = ({ args }) => {
  const [action, ...rest] = Options.leading(args, "-L -S -f").operands
  const { operands } = Options.leading(rest, "-t -s -n -c -e -x -y -l -F")
  const keys = operands.filter(({ text }) => !/^(Enter|C-\w)$/.test(text))
  if (Names.has("send send-keys", action?.text)) return Inner.line(keys, { isGuess: true, folder: Word.unknown("") })
  return /^(new|split|respawn|run)/.test(action?.text ?? "") ? Inner.lineOrArgv(operands, { isGuess: true }) : []
}

const source: Inner.Wrapper = (command, { textOf }) => {
  const [file] = command.args
  const text = file?.text === "/dev/stdin" ? command.input.text : file && textOf(file)
  return Inner.script(text?.text, { ...Inner.writtenTo(file, command), sharesShell: true })
}

export const wrapper = Names.table<Inner.Wrapper>({
  "nohup setsid unbuffer chronic busybox noglob nocorrect torsocks eatmydata fakeroot winpty cross-env ssh-agent catchsegv valgrind firejail systemd-inhibit dbus-run-session":
    prefix(),
  "nice ionice": prefix("-n -c --adjustment --class"),
  "time gtime": prefix("-f -o --format --output"),
  "timeout gtimeout": prefix("-s -k --signal --kill-after", 1),
  "taskset chrt chroot gosu su-exec setuidgid faketime": prefix("", 1),
  stdbuf: prefix("-i -o -e"),
  exec: prefix("-a"),
  caffeinate: prefix("-t -w"),
  "strace ltrace": prefix("-e -o -p -s -u -E -P"),
  "proxychains proxychains4 sshpass env-cmd": prefix("-f -p -d -P --file"),
  "xvfb-run": prefix("-n -s -f -e"),
  "systemd-run nsenter unshare": prefix("-p -t -E --unit --property --target"),
  "sudo doas pkexec run0 gsudo": sudo,
  env,
  "command builtin": ({ args }) => {
    const given = Options.leading(args)
    return Options.has(given, "-v -V") ? [] : Inner.argv(given.operands, { sharesShell: true })
  },
  eval: ({ args }) => Inner.line(args, { sharesShell: true }),
  "source .": source,
  trap: ({ args }) => Inner.line(Options.leading(args).operands.slice(0, -1).slice(0, 1)),
  "sh bash zsh dash ksh ash mksh": shell,
  // Their syntax differs from Bash's, so a parse error is ignored.
  "fish csh tcsh nu": (command, context) => shell(command, context).map((inner) => ({ ...inner, isGuess: true })),
  "pwsh powershell": powerShell,
  cmd: ({ args }) => {
    const start = args.findIndex(({ text }) => /^\/+[ck]$/i.test(text))
    const text = Word.texts(args.slice(start + 1)).join(" ")
    return start < 0 ? [] : Inner.script(text.replaceAll("\\", "/"), { isGuess: true })
  },
  wsl: ({ args }) => Inner.lineOrArgv(Options.leading(args, "-d -u --distribution --user --cd").operands),
  "su sg nix-shell at batch": withCommandOption,
  "runuser script flock": (command, context) => {
    const { operands } = Options.leading(command.args, "-u -g -w -E -c --timeout")
    const program = command.program === "runuser" ? operands : operands.slice(1)
    const hasProgram = program.length > 0 && !program.slice(0, 2).some(({ text }) => /^-(c|-command)$/.test(text))
    return hasProgram || /sh$/.test(program[0]?.text ?? "") ? Inner.argv(program) : withCommandOption(command, context)
  },
  "watch viddy": ({ args }) => Inner.line(Options.leading(args, "-n --interval").operands),
  "entr watchexec screen retry": ({ args }) =>
    Inner.lineOrArgv(Options.leading(args, "-e -w -S -t --exts --watch --times --delay").operands, { isGuess: true }),
  "concurrently hyperfine": ({ args }) =>
    Options.read(args, "-n -c -r -w --names --runs --warmup").operands.flatMap((job) =>
      Inner.script(job.text.replace(/^(p?npm|yarn):/, "npm run "), { isGuess: true }),
    ),
  xargs,
  parallel,
  "find gfind": find,
  "fd fdfind": fd,
  tmux,
})
