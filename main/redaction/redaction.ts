import { createHmac, randomBytes } from 'node:crypto'
import { findInCommands } from './secret-commands'
import { findInFields } from './secret-fields'
import { findVendorTokens } from './secret-formats'
import { findInDsns, findInHeaders, findInUrls } from './secret-http'
import { findPrivateKeys } from './secret-keys'
import { findInPairs } from './secret-pairs'
import { findInTables, findPassphrases } from './secret-rows'
import { matchesOf } from './secret-span'
import type { Span } from './secret-span'

const FINDERS = [
  findVendorTokens,
  findInFields,
  findInPairs,
  findInTables,
  findPassphrases,
  findInUrls,
  findInDsns,
  findInHeaders,
  findInCommands,
  findPrivateKeys,
]

const PLACEHOLDER = /\[secret:[0-9a-f]{6}\]/g
// Line ends stay so that line numbers hold, and placeholders so that one never stands for another.
const KEPT = new RegExp(`(${PLACEHOLDER.source}|[\\r\\n]+)`)

// A shorter value, such as the "ollama" that stands in for a key, would hide ordinary words.
const MIN_KNOWN_CHARS = 8
// Hiding a secret can uncover one that was glued to it. Real text settles in the first pass; the limit bounds the time.
const MAX_PASSES = 4
// About 10 MB. Past it, new placeholders are no longer protected from each other.
const MAX_OWNERS = 100_000

const HMAC_KEY = randomBytes(32)
/** Six digits collide among a few thousand secrets, and `restore` would then write the wrong one into a file. */
const ownerByPlaceholder = new Map<string, string>()

/** Replaces each secret with a placeholder, the same one throughout this process. `known` values are hidden anywhere. */
export function redact(text: string, known: readonly string[] = []): string {
  return hideAll(text, known, new Map())
}

export function hasSecret(text: string): boolean {
  return FINDERS.some((find) => find(text).some(({ start, end }) => text.slice(start, end).split(KEPT).some(isHidden)))
}

export function placeholdersIn(text: string): string[] {
  return [...new Set(text.match(PLACEHOLDER))]
}

/** Puts back the secrets that `source` holds. Any other placeholder stays, for the caller to refuse. */
export function restore(text: string, source: string, known: readonly string[] = []): string {
  if (placeholdersIn(text).length === 0) return text
  const placeholders = new Map<string, string>()
  for (const form of new Set([source, source.replaceAll('\r\n', '\n')])) hideAll(form, known, placeholders)
  const secrets = new Map([...placeholders].map(([secret, placeholder]) => [placeholder, secret]))
  return text.replace(PLACEHOLDER, (placeholder) => secrets.get(placeholder) ?? placeholder)
}

/** Notes in `placeholders` what each secret became. */
function hideAll(text: string, known: readonly string[], placeholders: Map<string, string>): string {
  const hide = (piece: string, index: number) => {
    if (!isHidden(piece, index)) return piece
    const placeholder = placeholders.get(piece) ?? placeholderFor(piece)
    placeholders.set(piece, placeholder)
    return placeholder
  }
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    let result = ''
    let copied = 0
    for (const { start, end } of findSecrets(text, known)) {
      result += text.slice(copied, start) + text.slice(start, end).split(KEPT).map(hide).join('')
      copied = end
    }
    result += text.slice(copied)
    if (result === text) break
    text = result
  }
  return text
}

/** For the pieces of a split at KEPT, in which every second one is what was kept. */
function isHidden(piece: string, index: number): boolean {
  return index % 2 === 0 && piece.trim() !== ''
}

/** In order and apart. No span begins or ends inside a placeholder. */
function findSecrets(text: string, known: readonly string[]): Span[] {
  const found = [...FINDERS.flatMap((find) => find(text)), ...findKnown(text, known)]
  if (found.length === 0) return found
  const placeholders = matchesOf(PLACEHOLDER, text).map(({ index, 0: { length } }) => ({
    start: index,
    end: index + length,
  }))
  const merged: Span[] = []
  for (const span of [...found, ...placeholders].sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end)
    else merged.push(span)
  }
  return merged
}

function findKnown(text: string, known: readonly string[]): Span[] {
  const spans: Span[] = []
  for (const value of known.map((each) => each.trim())) {
    if (value.length < MIN_KNOWN_CHARS) continue
    for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
      spans.push({ start, end: start + value.length })
    }
  }
  return spans
}

function placeholderFor(secret: string): string {
  for (let attempt = 0; ; attempt++) {
    // UTF-8 would make all lone surrogates alike.
    const digest = createHmac('sha256', HMAC_KEY).update(`${attempt}:${secret}`, 'utf16le').digest('hex')
    const placeholder = `[secret:${digest.slice(0, 6)}]`
    if ((ownerByPlaceholder.get(placeholder) ?? digest) !== digest) continue
    if (ownerByPlaceholder.size < MAX_OWNERS) ownerByPlaceholder.set(placeholder, digest)
    return placeholder
  }
}
