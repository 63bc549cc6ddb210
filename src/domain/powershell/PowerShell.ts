import type { Frame, Reader, Writers } from "../shell/Reader.ts"

/** Hands each command of a script to `reader.run`, in the form that shell/Command.ts describes. */
export const read = (_source: string, _frame: Frame, _reader: Reader): Writers => []
