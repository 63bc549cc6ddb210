/**
 * Changes one entry of a hand-kept JSON file and no other byte of it.
 * jsonc-parser's own `modify` reflows the lines around an edit and drops or moves the comments on them.
 */
import { applyEdits, type Edit, type Node, parseTree } from "jsonc-parser"
import * as Json from "./Json.ts"

export type KeyPath = ReadonlyArray<string>

const BLANKS_AND_COMMENTS = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/

const end = (node: Node): number => node.offset + node.length

const insertion = (offset: number, content: string): Edit => ({ offset, length: 0, content })

const deletion = (from: number, to: number): Edit => ({ offset: from, length: to - from, content: "" })

const lineEnding = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n"

const lineStart = (text: string, offset: number): number =>
  Math.max(text.lastIndexOf("\n", offset - 1), text.lastIndexOf("\r", offset - 1)) + 1

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? ""

const indentStep = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  "

const commaAfter = (text: string, node: Node): number | undefined => {
  const next = end(node) + (BLANKS_AND_COMMENTS.exec(text.slice(end(node)))?.[0].length ?? 0)
  return text[next] === "," ? next : undefined
}

/** Of two entries with one key, a JSON reader takes the last. */
const entry = (object: Node | undefined, key: string): Node | undefined =>
  object?.type === "object" ? object.children?.findLast(({ children }) => children?.[0]?.value === key) : undefined

const valueAt = (root: Node | undefined, path: KeyPath): Node | undefined =>
  path.reduce((node, key) => entry(node, key)?.children?.[1], root)

const isOnOneLine = (text: string, node: Node): boolean => !/[\r\n]/.test(text.slice(node.offset, end(node)))

const spread = (text: string, value: unknown, indent: string): string =>
  JSON.stringify(value, null, indentStep(text)).replaceAll("\n", lineEnding(text) + indent)

const append = (text: string, object: Node, key: string, value: unknown): ReadonlyArray<Edit> => {
  const last = object.children?.at(-1)
  const name = JSON.stringify(key)
  if (last !== undefined && isOnOneLine(text, object))
    return [insertion(end(last), `, ${name}: ${JSON.stringify(value)}`)]

  const outer = indentAt(text, object.offset)
  const indent = last === undefined ? outer + indentStep(text) : indentAt(text, last.offset)
  const line = `${lineEnding(text)}${indent}${name}: ${spread(text, value, indent)}`
  const tail = text.slice(0, end(object) - 1).trimEnd().length
  if (last === undefined) return [insertion(tail, isOnOneLine(text, object) ? line + lineEnding(text) + outer : line)]
  return commaAfter(text, last) === undefined
    ? [insertion(end(last), ","), insertion(tail, line)]
    : [insertion(tail, `${line},`)]
}

const setEdits = (text: string, node: Node, [key, ...rest]: KeyPath, value: unknown): ReadonlyArray<Edit> => {
  const nested = (path: KeyPath): unknown => path.reduceRight((inner, name) => ({ [name]: inner }), value)
  if (key === undefined || node.type !== "object") {
    const whole = nested(key === undefined ? [] : [key, ...rest])
    const content = isOnOneLine(text, node) ? JSON.stringify(whole) : spread(text, whole, indentAt(text, node.offset))
    return [{ offset: node.offset, length: node.length, content }]
  }
  const child = valueAt(node, [key])
  return child === undefined ? append(text, node, key, nested(rest)) : setEdits(text, child, rest, value)
}

const removeEdits = (text: string, object: Node, target: Node): ReadonlyArray<Edit> => {
  const entries = object.children ?? []
  const previous = entries[entries.indexOf(target) - 1]
  const comma = commaAfter(text, target) ?? (previous && commaAfter(text, previous))
  const before = text.slice(0, target.offset).trimEnd().length
  const after = text.slice(end(target), end(object) - 1)
  if (before === object.offset + 1 && /^[\s,]*$/.test(after)) return [deletion(before, end(object) - 1)]
  // Remove the entry's line too, unless it has more text, which could then end up behind a `//`.
  const endsLine = /^[ \t,]*[\r\n]/.test(after)
  const from = endsLine || isOnOneLine(text, object) ? before : target.offset
  return [deletion(from, end(target)), ...(comma === undefined ? [] : [deletion(comma, comma + 1)])]
}

const behindBom = (text: string, change: (body: string) => string): string => {
  const body = Json.withoutMark(text)
  return text.slice(0, text.length - body.length) + change(body)
}

const parse = (text: string): Node | undefined => parseTree(text, [], { allowTrailingComma: true })

/** Creates missing parent objects. The text must be one that `Json.parseHandWritten` accepts. */
export const set = (text: string, path: KeyPath, value: unknown): string =>
  behindBom(text, (body) => {
    const root = parse(body)
    if (root !== undefined) return applyEdits(body, [...setEdits(body, root, path, value)])
    const comments = body.trim() === "" ? "" : body.trimEnd() + lineEnding(body)
    return set(`${comments}{}${lineEnding(body)}`, path, value)
  })

/** Removes every entry at `path`, doubled ones too. */
export const remove = (text: string, path: KeyPath): string =>
  behindBom(text, (body) => {
    const object = valueAt(parse(body), path.slice(0, -1))
    const target = entry(object, path.at(-1) ?? "")
    return object === undefined || target === undefined
      ? body
      : remove(applyEdits(body, [...removeEdits(body, object, target)]), path)
  })
