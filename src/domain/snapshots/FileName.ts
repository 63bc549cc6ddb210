/**
 * File names are bytes, and need not be UTF-8. In a name that is not, each byte above 127 stands as a lone surrogate,
 * so that every path is a string and converts back exactly. Bytes are passed as Latin-1 text.
 */
import * as Result from "effect/Result"

const ASCII = /^[\0-\x7f]*$/
const ESCAPED_BYTE = /[\udc80-\udcff]/u
const ESCAPE = 0xdc00

const eachName = (path: string, convert: (name: string) => string): string =>
  ASCII.test(path) ? path : path.split("/").map(convert).join("/")

const shift =
  (by: number) =>
  (character: string): string =>
    String.fromCharCode(character.charCodeAt(0) + by)

export const fromBytes = (bytes: string): string =>
  eachName(bytes, (name) => {
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true })
    return Result.getOrElse(
      Result.try(() => decoder.decode(Uint8Array.from(name, (byte) => byte.charCodeAt(0)))),
      () => name.replace(/[\x80-\xff]/g, shift(ESCAPE)),
    )
  })

export const toBytes = (path: string): string =>
  eachName(path, (name) =>
    ESCAPED_BYTE.test(name)
      ? name.replace(/[\udc80-\udcff]/g, shift(-ESCAPE))
      : String.fromCharCode(...new TextEncoder().encode(name)),
  )

/** The gate reads names as UTF-8, which damages one that is not. The folder above such a name stands for it. */
export const exactPart = (path: string): string => path.replace(/\/[^/]*\ufffd[^]*$/, "")
