const LONGEST = 200

/** The name under which Claude Code files a project, from the real path of its folder. */
export const of = (realPath: string): string => {
  const slug = realPath.replace(/[^A-Za-z0-9]/g, "-")
  if (slug.length <= LONGEST) return slug
  let hash = 0
  for (let index = 0; index < realPath.length; index++) hash = (Math.imul(hash, 31) + realPath.charCodeAt(index)) | 0
  return `${slug.slice(0, LONGEST)}-${Math.abs(hash).toString(36)}`
}
