import { sha256 as digest } from "@noble/hashes/sha2.js"
import { bytesToHex } from "@noble/hashes/utils.js"

/** The SHA-256 of the text's UTF-8 bytes, in hex. */
export const sha256 = (text: string): string => bytesToHex(digest(new TextEncoder().encode(text)))
