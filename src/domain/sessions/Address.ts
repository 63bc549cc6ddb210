/**
 * How a session on another machine is named here: `ID@MACHINE`. An id on this machine has no `@`, so another machine
 * cannot pass one of its sessions or requests off as a local one.
 */

export const of = (id: string, machine: string): string => `${id}@${machine}`

/** Nothing for a session on this machine. */
export const machine = (address: string): string | undefined =>
  address.includes("@") ? address.split("@")[1] : undefined

/** The id that the session has on its own machine. */
export const id = (address: string): string => address.split("@")[0] ?? address
