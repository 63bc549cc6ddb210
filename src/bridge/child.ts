/** Starts the engine's process, and turns its pipes into messages. */
import type { Child as Token } from "claude-code"
import { detach } from "./detach.ts"
import { type Argv, host } from "./host.ts"
import type { Message } from "./protocol.d.ts"

const NEEDS_NODE =
  "Install Node 20.19 or later (but not 21 or 22.0 to 22.2), " +
  "then run `watchdeck install` or restart Claude Code in a shell in which `node` works. " +
  "Until then tool calls are refused, unless you switch watchdeck off in /plugin."
/** The host accepts at most 4 MiB in one send, so a message goes in pieces. None ends inside a surrogate pair. */
const PIECE = /[^]{1,1000000}[\udc00-\udfff]?/g

export interface Child {
  readonly send: (messages: ReadonlyArray<Message>) => void
  /** Resolves when the last message has left for the host. It never does if the process could not be started. */
  readonly whenSent: () => Promise<unknown>
  readonly stop: (cause: string) => void
  /** Keeps the calling hook from running out of time until `isOver` resolves. */
  readonly pauseBudget: (isOver: Promise<unknown>) => void
}

export const withNode = <A>(use: (node: Argv) => Promise<A>): Promise<A> =>
  host
    .findNode()
    .then(use)
    .catch(() => use(["node"]))

let v8Options = [
  // V8 waits ten times as long before it optimises a function, because that work would slow Claude Code's start.
  "--invocation-count-for-maglev=4000",
  // Its second optimising compiler would take more memory, and does not speed up even a very large call.
  "--no-opt",
  // Otherwise V8 lets garbage gather for more than a thousand calls before its first full collection.
  "--initial-old-space-size=12",
  "--heap-growing-percent=50",
]
/** Node exits with this code if it does not know an option. */
const BAD_OPTION = 9

async function open(node: Argv) {
  // Only Node 24 and later are recorded with options.
  const options = node.length > 1 ? v8Options : []
  return { node, token: await host.open([...node, ...options, `${host.root}/dist/main.cjs`, "engine"]) }
}

/** Reads until the process ends, and gives the reason. */
async function listen(token: Token, onMessage: (message: Message) => void): Promise<string> {
  let line = ""
  let errors = ""
  let remedy = ` ${NEEDS_NODE}`
  for (;;) {
    const piece = await host.read(token)
    if ("exit" in piece) {
      const { signal, code } = piece.exit
      if (code === BAD_OPTION && v8Options.length > 0) {
        v8Options = []
        return "its Node refused an option. The next engine starts with fewer."
      }
      const detail = /^\w*Error\b[ -~]{0,200}/m.exec(errors)?.[0]
      if (!signal) return `its engine exited with ${code} (${detail ?? "no message"}).${remedy}`
      return detail ? `its engine crashed (${detail}).` : `its engine was ended by ${signal}.`
    }
    if (!("text" in piece)) continue
    if (piece.stream === "stderr") errors = (errors + piece.text).slice(-4000)
    else
      for (const [index, part] of piece.text.split("\n").entries()) {
        // A wrapper around Node may print lines of its own.
        if (index > 0 && line.startsWith('{"_tag"')) {
          remedy = ""
          onMessage(JSON.parse(line))
        }
        line = index === 0 ? line + part : part
      }
  }
}

export function start(
  delayMs: number,
  onMessage: (message: Message) => void,
  onEnd: (cause: string, isQuiet?: boolean) => void,
): Child {
  const opened = new Promise<{ token: Token; node: Argv }>((resolve) =>
    host.after(delayMs, async () => {
      const child = await withNode(open).catch((error) =>
        onEnd(`Node could not be started (${error.message}). ${NEEDS_NODE}`),
      )
      if (!child) return
      resolve(child)
      // The host aborts the read as it exits.
      await listen(child.token, onMessage).then(onEnd, (error) =>
        stop(`its engine could not be read (${error}).`, true),
      )
    }),
  )
  const stop = (cause: string, isQuiet?: boolean): void => {
    onEnd(cause, isQuiet)
    void opened.then(({ token }) => host.kill(token))
  }

  let sent: Promise<unknown> = opened
  let readyForLastPiece = opened
  return {
    stop,
    // A send is detached too, and detached work runs in order.
    whenSent: () => readyForLastPiece.then(() => detach(() => {})),
    send: (messages) => {
      // The first line break keeps a message that was cut off from damaging these.
      const text = `\n${messages.map((message) => JSON.stringify(message)).join("\n")}\n`
      for (const piece of text.match(PIECE) ?? []) {
        readyForLastPiece = sent.then(() => opened)
        sent = readyForLastPiece
          .then(({ token }) => host.send(token, piece))
          // A send fails when the process has ended, and its exit gives the better reason.
          .catch((error) => host.after(500, () => stop(`its engine could not be reached (${error}).`)))
      }
    },
    // The host limits a hook's time, but stops that clock while the hook reads from a process, here an idle one.
    pauseBudget: (isOver) =>
      void opened
        .then(({ node }) => host.open([...node, "-e", "process.stdin.resume()"]))
        .then((token) => Promise.all([host.read(token), isOver.then(() => host.after(0, () => host.kill(token)))]))
        .catch(() => {}),
  }
}
