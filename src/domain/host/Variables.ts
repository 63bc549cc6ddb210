/** The environment. In the mod it holds only the names that plugin/hooks/variables.ts fetches. */
export type Variables = Readonly<Record<string, string | undefined>>
