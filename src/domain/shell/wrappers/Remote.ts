/** Wrappers that start a command on another machine or in a container. */
import type { Command } from "../Command.ts"
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import * as Word from "../Word.ts"
import * as Inner from "./Inner.ts"

const on = (host: string | undefined): Pick<Inner.Inner, "place" | "host"> => ({ place: "remote", host })

const SSH = "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w -B"

const ssh: Inner.Wrapper = ({ args, input }) => {
  const [host, ...rest] = Options.leading(args, SSH).operands
  const { operands } = Options.leading(rest, SSH)
  if (operands.length > 0) return Inner.line(operands, on(host?.text))
  return Inner.script(input.text?.text, { ...on(host?.text), usesInput: true })
}

/** For tools such as `tailscale ssh`, whose subcommand takes the arguments of `ssh`. */
const sshSubcommand: Inner.Wrapper = (command, context) =>
  command.args[0]?.text === "ssh" ? ssh({ ...command, args: command.args.slice(1) }, context) : []

const parallelSsh: Inner.Wrapper = ({ args }) => {
  const given = Options.leading(args, "-h -H -w -g -l -p -t -o -e -x -O --hosts --host --user")
  return Inner.line(given.operands, on(Options.value(given, "-h -H -w -g --hosts --host")?.text ?? ""))
}

const DOCKER = "-H -c -l -f -p --host --context --config --file --project-name --profile --env-file --project-directory"
const DOCKER_RUN = `-e -u -w -v -p -h -l -m --env --env-file --user --workdir --volume --publish --name --network --net
  --mount --entrypoint --platform --label --hostname --memory --cpus --gpus --add-host --cap-add --cap-drop --device
  --restart --pull --index --link --volumes-from --tmpfs --shm-size --security-opt --ulimit --pid --ipc --log-driver`

const docker: Inner.Wrapper = (command, context) => {
  const [action, ...args] = Options.leading(command.args, DOCKER).operands
  if (action?.text === "compose" || action?.text === "container") return docker({ ...command, args }, context)
  if (action?.text !== "exec" && action?.text !== "run") return []
  const given = Options.leading(args, DOCKER_RUN)
  const words = Options.leading(given.operands.slice(1)).operands
  const isForEntryPoint = /^-[^-]|^--./.test(given.operands[1]?.text ?? "")
  // An image such as amazon/aws-cli or hashicorp/terraform starts the tool that it is named after.
  const tool = /([a-z]+)(?:-cli)?(?::[\w.-]+)?$/.exec(given.operands[0]?.text.slice(-200) ?? "")?.[1] ?? ""
  const details = { place: "container", folder: Options.value(given, "-w --workdir") } as const
  if (Options.has(given, "--entrypoint"))
    return Inner.argv([...Options.values(given, "--entrypoint"), ...given.operands.slice(1)], details)
  if (action.text === "run" && Names.has("aws terraform tofu kubectl helm git vault", tool) && words[0]?.text !== tool)
    return Inner.argv([Word.literal(tool), ...given.operands.slice(1)], details)
  return isForEntryPoint ? [] : Inner.argv(words, details)
}

const TARGET = "-n --namespace --context"

const kubectl: Inner.Wrapper = ({ program, args }) => {
  const [action, , ...rest] = Options.leading(args, "-n --namespace --context --kubeconfig").operands
  if (!Names.has("exec run debug rsh", action?.text)) return []
  // The label lets rules see that the container runs in production.
  const target = Word.texts(Options.values(Options.read(args, TARGET), TARGET))
  const details = { place: "container", label: [program, ...target].join(" ") } as const
  return Inner.argv(Inner.afterDashes(args) ?? (rest[0]?.text.startsWith("-") ? [] : rest), details)
}

/** A provider's tool names the machine in one of several options, or after `ssh`. */
const hostedMachine = ({ program, args }: Command): string => {
  const named = Options.find(args, "-a --app --remote -d --destination --environment --cluster --target --name")
  const next = args.find((_, index) => args[index - 1]?.text === "ssh")
  return (named ?? (program === "gcloud" ? next : undefined))?.text ?? program
}

/** For tools such as `gcloud compute ssh`, which take the remote line in an option or after `--`. */
const machineShell =
  (names: string, hostOf?: (command: Command) => string): Inner.Wrapper =>
  (command) => {
    const { args } = command
    if (args[0]?.text === "kubectl") return Inner.argv(args.filter(({ text }) => text !== "--"))
    if (!args.some(({ text }) => Names.has("ssh exec execute-command shell", text))) return []
    const line = Options.find(args, names)
    return Inner.lineOrArgv(line === undefined ? (Inner.afterDashes(args) ?? []) : [line], on(hostOf?.(command)))
  }

const kamal: Inner.Wrapper = (command) => {
  const [, action, ...words] = Options.read(command.args, "-d -h -r -c --destination --hosts --roles").operands
  return action?.text === "exec" ? Inner.line(words, on(hostedMachine(command))) : []
}

const isContainerTool = Names.oneOf(`artisan console php composer wp drush craft magento typo3 mysql mariadb psql mongo
  mongosh mongodb redis-cli npm npx yarn pnpm bun node python`)

/** Development environments start a tool in their container by a subcommand of its name, as in `ddev wp db reset`. */
const developmentContainer: Inner.Wrapper = ({ args }) => {
  const [action, ...rest] = args
  const details = { place: "container" } as const
  if (isContainerTool(action?.text)) return Inner.argv(args, details)
  switch (action?.text ?? "") {
    case "art":
    case "a":
      return Inner.argv([Word.literal("artisan"), ...rest], details)
    case "tinker":
      return Inner.argv([Word.literal("artisan"), ...args], details)
    case "exec":
    case ".":
      return Inner.lineOrArgv(Options.leading(rest, "-s -d --service --dir").operands, details)
    case "ssh":
    case "shell":
      return Inner.script(Options.find(rest, "-c --command")?.text, details)
    default:
      return []
  }
}

/** A module such as `service` or `copy` is not a command, so only these are followed. */
const ANSIBLE_SHELL = /^(|(ansible\.builtin\.)?(shell|command|raw))$/

const ANSIBLE = "-m -a -i -u -e -l -f --module-name --args --inventory --user --limit"

/** The host pattern of an `ansible` call, and its inventory. */
export const ansibleHosts = ({ args }: Command): string => {
  const given = Options.read(args, ANSIBLE)
  return Word.texts([...given.operands.slice(0, 1), ...Options.values(given, "-i --inventory")]).join(" ")
}

const ansible: Inner.Wrapper = (command) =>
  ANSIBLE_SHELL.test(Options.find(command.args, "-m --module-name")?.text ?? "")
    ? Inner.script(Options.find(command.args, "-a --args")?.text, on(ansibleHosts(command)))
    : []

/** Its own options may also follow the command. */
const heroku: Inner.Wrapper = (command) => {
  const [action, ...rest] = command.args
  const isOwn = (word?: Word.Word): boolean => Names.has("-a --app --remote --size", word?.text)
  const words = rest.filter((word, index) => !isOwn(word) && !isOwn(rest[index - 1]))
  return action?.text === "run" ? Inner.line(Options.leading(words).operands, on(hostedMachine(command))) : []
}

export const wrapper = Names.table<Inner.Wrapper>({
  "ssh autossh mosh": ssh,
  "docker podman nerdctl finch docker-compose podman-compose": docker,
  "kubectl oc k": kubectl,
  "tailscale tsh": sshSubcommand,
  "pssh parallel-ssh pdsh clush": parallelSsh,
  "vagrant multipass lxc incus limactl minikube": machineShell("-c --command"),
  "gcloud aws az": machineShell("--command", hostedMachine),
  "fly flyctl": machineShell("-C --command", hostedMachine),
  "ddev lando sail fin": developmentContainer,
  kamal,
  heroku,
  ansible,
})
