/** The text as one word of a POSIX shell. */
export const forShell = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`
