import { isSecretField } from './secret-judgement'
import { endOfMatch, matchesOf } from './secret-span'
import type { Span } from './secret-span'
import { isGenerated, isReference, isDummy, strengthOf } from './secret-values'

/** The string members of one object that matter here. They may come in any order, with others between them. */
interface Pair {
  name?: string
  isSecure: boolean
  isAccountKey: boolean
  value?: { text: string; span: Span }
}

const WORTH_A_LOOK = /value\\?["']? ?[:=]/i
const STRING = String.raw`"((?:[^"\\\r\n]|\\.){0,8192})(?=")|'([^'\r\n]{0,8192})(?=')|\\"([^"\\\r\n]{0,8192})(?=\\")`
const PART = new RegExp(
  String.raw`[{}]|\b((?:parameter|option)?_?(?:name|key|value|type)|keyName)(?:\\?["'])?[ \t]{0,20}[:=] ?(?:${STRING})`,
  'gi',
)
/** The AWS CLI's way to write a pair in an argument. */
const SHORTHAND = /(?:Key|Name)=([\w./-]{1,200}),(?:Parameter)?Value=([^\s,"'`]{1,8192})/g
const MAX_NAME_CHARS = 200

/** Values whose name is itself a value, as in `{"name": "DB_PASSWORD", "value": "…"}`. */
export function findInPairs(text: string): Span[] {
  if (!WORTH_A_LOOK.test(text)) return []
  const spans = matchesOf(SHORTHAND, text).flatMap((match) => {
    const [, name = '', value = ''] = match
    return isSecretUnder(name, value) ? [endOfMatch(match, value)] : []
  })
  const open: (Pair | undefined)[] = []
  let pair: Pair | undefined
  const close = () => {
    if (pair?.value && isSecretPair(pair, pair.value.text)) spans.push(pair.value.span)
    pair = undefined
  }
  for (const match of matchesOf(PART, text)) {
    if (match[0] === '{') {
      open.push(pair)
      pair = undefined
    } else if (match[0] === '}') {
      close()
      pair = open.pop()
    } else {
      const member = (match[1] ?? '').toLowerCase()
      const content = match[2] ?? match[3] ?? match[4] ?? ''
      // Output that went through grep has no braces, and a member that comes again begins the next pair.
      if (pair?.value && (member.endsWith('value') || (pair.name !== undefined && !member.endsWith('type')))) close()
      pair ??= { isSecure: false, isAccountKey: false }
      if (member.endsWith('value')) pair.value = { text: content, span: endOfMatch(match, content) }
      else if (member.endsWith('type')) pair.isSecure ||= /^secure_?string$/i.test(content)
      else if (member === 'keyname') pair.isAccountKey = true
      else pair.name = content
    }
  }
  // The text may have been cut before its braces closed.
  for (close(); open.length > 0; close()) pair = open.pop()
  return spans
}

function isSecretPair({ name = '', isSecure, isAccountKey }: Pair, value: string): boolean {
  // An ARM template's [parameters('name')] is a reference too.
  if (isSecure) return !isReference(value) && !isDummy(value) && !/^\[\w+\(/.test(value)
  return (isAccountKey && isGenerated(value)) || isSecretUnder(name, value)
}

function isSecretUnder(path: string, value: string): boolean {
  if (path.length > MAX_NAME_CHARS || !/^[\w./:-]+$/.test(path)) return false
  const name = path.replace(/[/:]/g, '_')
  const strength = strengthOf(name)
  if (!strength) return false
  return isSecretField({ lead: '', name, strength, separator: '"value":', quote: '"', value, rest: '"' })
}
