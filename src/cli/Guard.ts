import * as Command from "effect/cli/Command"

export const commands = [Command.make("receipts")] as const
