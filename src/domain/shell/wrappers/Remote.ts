/** Wrappers that start a command on another machine or in a container. */
import * as Names from "../Names.ts"
import * as Options from "../Options.ts"
import * as Word from "../Word.ts"
import * as Inner from "./Inner.ts"

const REMOTE = { place: "remote" } as const
const SSH = "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w -B"

const ssh: Inner.Wrapper = ({ args, input }) => {
  const { operands } = Options.leading(Options.leading(args, SSH).operands.slice(1), SSH)
  if (operands.length > 0) return Inner.line(operands, REMOTE)
  return Inner.script(input.text?.text, { ...REMOTE, usesInput: true })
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

const kubectl: Inner.Wrapper = ({ args }) => {
  const [action, , ...rest] = Options.leading(args, "-n --namespace --context --kubeconfig").operands
  if (!Names.has("exec run debug rsh", action?.text)) return []
  return Inner.argv(Inner.afterDashes(args) ?? (rest[0]?.text.startsWith("-") ? [] : rest), { place: "container" })
}

/** For tools such as `gcloud compute ssh`, which take the remote line in an option or after `--`. */
const cloudShell =
  (names: string): Inner.Wrapper =>
  ({ args }) => {
    if (!args.some(({ text }) => Names.has("ssh exec execute-command shell", text))) return []
    const line = Options.find(args, names)
    return Inner.lineOrArgv(line === undefined ? (Inner.afterDashes(args) ?? []) : [line], REMOTE)
  }

/** Its own options may also follow the command. */
const heroku: Inner.Wrapper = ({ args: [action, ...rest] }) => {
  const isOwn = (word?: Word.Word): boolean => Names.has("-a --app --remote --size", word?.text)
  const words = rest.filter((word, index) => !isOwn(word) && !isOwn(rest[index - 1]))
  return action?.text === "run" ? Inner.line(Options.leading(words).operands, REMOTE) : []
}

export const wrapper = Names.table<Inner.Wrapper>({
  "ssh autossh mosh": ssh,
  "docker podman nerdctl finch docker-compose podman-compose": docker,
  "kubectl oc k": kubectl,
  "vagrant multipass lxc incus limactl minikube": cloudShell("-c --command"),
  "gcloud aws az": cloudShell("--command"),
  "fly flyctl": cloudShell("-C --command"),
  heroku,
  ansible: ({ args }) =>
    /^(|(ansible\.builtin\.)?(shell|command|raw))$/.test(Options.find(args, "-m --module-name")?.text ?? "")
      ? Inner.script(Options.find(args, "-a --args")?.text, REMOTE)
      : [],
})
