import * as Path from "./Path.ts"

/** The main checkout of the repository with this shared git folder. A bare one has none. */
export const main = (commonDir: string): string | undefined =>
  Path.name(commonDir) === ".git" ? Path.parent(commonDir) : undefined
