/** `1 rule`, `2 rules`. For the command line and the deck, which are in English. */
export const of = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`
