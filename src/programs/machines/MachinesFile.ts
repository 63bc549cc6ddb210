/** The list of machines. It is read only from the user's own config folder, never from a repository. */
import * as Effect from "effect/Effect"
import * as JsonEdit from "../../domain/base/JsonEdit.ts"
import * as Machine from "../../domain/machines/Machine.ts"
import { Environment } from "../../services/Environment.ts"
import { FileError, type Files } from "../../services/Files.ts"
import * as UserJsonFile from "../base/UserJsonFile.ts"

type Stored<A> = Effect.Effect<A, FileError, Environment | Files>

export const path: Effect.Effect<string, never, Environment> = Environment.useSync(
  ({ folders }) => `${folders.config}/${Machine.FILE}`,
)

const machinesIn = (file: UserJsonFile.UserJsonFile): Effect.Effect<ReadonlyArray<Machine.Machine>, FileError> =>
  Effect.mapError(
    Effect.fromResult(Machine.fromFile(file.values)),
    (problem) => new FileError({ path: file.path, reason: `${problem} The file was left as it is.` }),
  )

export const load: Stored<ReadonlyArray<Machine.Machine>> = path.pipe(
  Effect.flatMap(UserJsonFile.open),
  Effect.flatMap(machinesIn),
)

const change = (edit: (text: string) => string): Stored<void> =>
  Effect.flatMap(path, (file) =>
    UserJsonFile.open(file).pipe(
      Effect.tap(machinesIn),
      Effect.flatMap((opened) => UserJsonFile.save(opened, edit(opened.text))),
      (work) => UserJsonFile.locked(file, work),
    ),
  )

export const put = ({ name, ...entry }: Machine.Machine): Stored<void> =>
  change((text) => JsonEdit.set(text, ["machines", name], entry))

export const remove = (name: string): Stored<void> => change((text) => JsonEdit.remove(text, ["machines", name]))
