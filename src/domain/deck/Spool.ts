/** Where requests and answers lie, below the state folder. */

/** One flat folder for all sessions, so that one watcher sees every request come and go. */
export const FOLDER = "requests"

export interface Name {
  readonly session: string
  readonly id: string
}

export const request = ({ session, id }: Name): string => `${FOLDER}/${session}.${id}.json`

export const answer = ({ session, id }: Name): string => `${FOLDER}/${session}.${id}.answer`

export const isRequestOf = (session: string, fileName: string): boolean =>
  fileName.startsWith(`${session}.`) && fileName.endsWith(".json")
