/** Turns an MCP call into what rules judge: one command for the call itself, and the commands that would do the same. */
import * as Path from "../../base/Path.ts"
import type * as ToolCall from "../../claude/ToolCall.ts"
import type { Command } from "../../shell/Command.ts"
import * as CommandLine from "../../shell/CommandLine.ts"
import type { Reader, Surroundings } from "../../shell/Reader.ts"
import * as Word from "../../shell/Word.ts"
import * as Shield from "../../shield/Shield.ts"
import * as FileTools from "../FileTools.ts"
import * as SecretName from "../secret/SecretName.ts"
import * as Arguments from "./Arguments.ts"
import * as Databases from "./Databases.ts"
import type { Equivalent } from "./Equivalent.ts"
import * as FileServers from "./FileServers.ts"
import * as Kubernetes from "./Kubernetes.ts"
import * as LocalGit from "./LocalGit.ts"
import * as Operation from "./Operation.ts"
import * as Shells from "./Shells.ts"

/** The tool is the program and each argument is an option, so that the user's patterns can name both. */
const itself = (call: ToolCall.External, cwd: string): Command => {
  const leaves = Arguments.leaves(Shield.redactArguments(call.input, "en").value)
  const options = leaves.map(([key, text]) => Word.literal(`--${key}=${text}`))
  return { ...FileTools.standIn(call.tool, call.tool.toLowerCase(), options, cwd), call }
}

const equivalentsOf = (operation: Operation.Operation, home: string): ReadonlyArray<Equivalent> => {
  if (Kubernetes.isServer(operation)) return Kubernetes.equivalents(operation)
  const lines = Shells.equivalents(operation)
  if (lines.length === 0 && LocalGit.isServer(operation)) return LocalGit.equivalents(operation)
  return [
    ...lines,
    ...Shells.requests(operation),
    ...Databases.equivalents(operation),
    ...FileServers.equivalents(operation, home),
  ]
}

const folderOf = (operation: Operation.Operation, { cwd, folders }: Surroundings): string => {
  const names = `cwd workdir workingdir workingdirectory repopath ${LocalGit.isServer(operation) ? "path directory" : ""}`
  return Path.resolve(cwd, Path.expand(Arguments.text(operation.args, names) ?? ".", folders.home))
}

const readEquivalent = (
  equivalent: Equivalent,
  surroundings: Surroundings,
  isWatched: Reader["isWatched"],
): CommandLine.CommandLine => {
  switch (equivalent._tag) {
    case "Line":
      return CommandLine.read(
        equivalent.dialect,
        equivalent.source,
        surroundings,
        isWatched,
        SecretName.isSecretToPrint,
      )
    case "Query": {
      const client = FileTools.standIn(equivalent.client, equivalent.client, [], surroundings.cwd)
      return { commands: [{ ...client, input: { from: [], text: Word.literal(equivalent.text) } }], problem: undefined }
    }
    case "File": {
      const place = equivalent.isRemote ? "remote" : "local"
      const commands = FileTools.commands(equivalent.call._tag, equivalent.call, surroundings)
      return { commands: commands.map((command) => ({ ...command, place })), problem: undefined }
    }
  }
}

export const read = (
  call: ToolCall.External,
  surroundings: Surroundings,
  isWatched: Reader["isWatched"],
): CommandLine.CommandLine => {
  const operation = Operation.of(call)
  const inFolder = { ...surroundings, cwd: folderOf(operation, surroundings) }
  const lines = equivalentsOf(operation, surroundings.folders.home).map((one) =>
    readEquivalent(one, inFolder, isWatched),
  )
  return {
    // The call comes last, or the plain-push rule would take it for an earlier command.
    commands: [...lines.flatMap(({ commands }) => commands), itself(call, surroundings.cwd)],
    // The server may use another shell or a REPL, so a line that does not parse is judged as far as it can be read.
    problem: lines.map(({ problem }) => problem).find((problem) => problem !== undefined && problem._tag !== "Syntax"),
  }
}
