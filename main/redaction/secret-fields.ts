import { isInQuery, isSecretField } from './secret-judgement'
import { textAt } from './secret-span'
import type { Span } from './secret-span'
import { strengthOf } from './secret-values'
import type { Strength } from './secret-values'

/** The end of a name that may be a secret's. Looking for it first is far cheaper than reading every name. */
const NAME_END = String.raw`(?:pass(?:w(?:or)?d|phrase|code)?|pwd?|secret|token|key(?:[_-](?:base|data))?|auth|credentials?|salt|psk|pat|sk|creds?|jwt|pepper)(?:_?(?:\d{1,2}|prod|production|dev|staging|test|live|old|new|b64|base64|value))?`
const QUOTE = String.raw`(?:\\?["'])?`
const SEPARATORS = [
  // A name and a value side by side, as in Kubernetes, ECS and .NET
  String.raw`${QUOTE},?\s{1,40}${QUOTE}(?:parameter)?value${QUOTE} ?[:=] ?`,
  String.raw`: ?(?:str|string|String|&str) ?= ?`,
  String.raw`${QUOTE}\]?[ \t]{0,40}(?:=>|[:?]=|=(?![=~])|:(?!:|//))[ \t]{0,40}`,
  String.raw`["'], ?(?=["'])`,
  String.raw`>(?:<!\[CDATA\[)?`,
  String.raw`[ \t]{1,8}`,
]
const FIELD = new RegExp(`${NAME_END}(?=(${SEPARATORS.join('|')}))`, 'gi')

const NAME_CHARACTER = /[\w.-]/
const MAX_NAME_CHARS = 80
const MAX_LEAD_CHARS = 80
/** What must come before a name whose value follows after only a space. */
const SETTER = /(?:\bset(?: -{1,2}[A-Za-z]+)+|\bset(?:env|x)|\bENV|#define|\bconfig(?:ure)? set|^\s*set) $/
/** What must come before a name whose value follows after a comma. */
const CALL =
  /\b(?:define|setenv|Setenv|putenv|setProperty|setdefault|setHeader|setRequestHeader|getenv|environ\.get)\(["']$/

const OPENING = /[bfru]?(?:\\?["']|`)/y
// A value ends with its line, so that one stray quote cannot hide the rest of a file.
const QUOTED: Record<string, RegExp> = {
  '"': /(?:[^"\\\r\n]|\\.){0,8192}/y,
  "'": /(?:[^'\\\r\n]|\\.|''(?=\w)){0,8192}/y,
  '`': /[^`\r\n]*/y,
  '\\"': /[^"\\\r\n]*/y,
  "\\'": /[^'\\\r\n]*/y,
}
const BARE = {
  word: /(?:[^\s"'`\\]|\\(?![nrt"'\s])){0,8192}/y,
  query: /[^\s"'`\\&#<>)]*/y,
  element: /[^<\]\r\n]*/y,
}
/** Where a word goes on into the next field or command. */
const NEXT_FIELD = /[;&,][\w .-]{1,40}[=:]|&&|\|\||[;,)}\]]{1,8}:?$/
const BLOCK_SCALAR = /[|>][-+]?\r?\n[ \t]+(?=\S+[ \t]*$)/my
const REST_OF_LINE = /[^\r\n]{0,40}/y
// A harmless value may hold fields of its own, but reading a long one again for each of them would not be linear.
const MAX_REREAD_CHARS = 100

/** The values of secret-named variables, options and fields, in any syntax that puts a name before a value. */
export function findInFields(text: string): Span[] {
  const spans: Span[] = []
  const strengths = new Map<string, Strength | undefined>()
  FIELD.lastIndex = 0
  for (let match; (match = FIELD.exec(text));) {
    const nameEnd = FIELD.lastIndex
    const [, separator = ''] = match
    let nameStart = match.index
    while (nameEnd - nameStart < MAX_NAME_CHARS && NAME_CHARACTER.test(text.charAt(nameStart - 1))) nameStart--
    if (text[nameStart - 1] === '\\' && text[nameStart] === 'n') nameStart++
    const name = text.slice(nameStart, nameEnd)
    if (!strengths.has(name)) strengths.set(name, strengthOf(name))
    const strength = strengths.get(name)
    const lead = leadOf(text, nameStart)
    if (!strength || !introducesValue(lead, name, separator)) continue
    const { quote, span } = readValue(text, nameEnd + separator.length, lead, separator)
    const value = text.slice(span.start, span.end)
    const rest = textAt(REST_OF_LINE, text, span.end)
    const isSecret = isSecretField({ lead, name, strength, separator, quote, value, rest })
    if (isSecret) spans.push(span)
    if (isSecret || value.length > MAX_REREAD_CHARS) FIELD.lastIndex = span.end
  }
  return spans
}

function leadOf(text: string, nameStart: number): string {
  const before = text.slice(Math.max(0, nameStart - MAX_LEAD_CHARS), nameStart)
  return before.slice(before.lastIndexOf('\n') + 1)
}

function introducesValue(lead: string, name: string, separator: string): boolean {
  if (separator.trim() === '') return name.startsWith('--') || SETTER.test(lead)
  if (separator.startsWith('>')) return /<(?:\w+:)?$/.test(lead)
  if (/^["'], ?$/.test(separator)) return name.startsWith('--') || CALL.test(lead)
  // A placeholder has the look of a field.
  return !lead.endsWith('[') || name !== 'secret'
}

function readValue(text: string, from: number, lead: string, separator: string): { span: Span; quote: string } {
  const opening = textAt(OPENING, text, from)
  const quote = opening.replace(/^\w/, '')
  const start = from + (opening || textAt(BLOCK_SCALAR, text, from)).length
  const exact =
    QUOTED[quote] ??
    (separator.startsWith('>') ? BARE.element : separator === '=' && isInQuery(lead) ? BARE.query : undefined)
  if (exact) return { span: { start, end: start + textAt(exact, text, start).length }, quote }
  const word = textAt(BARE.word, text, start)
  const cut = word.search(NEXT_FIELD)
  return { span: { start, end: start + (cut < 0 ? word.length : cut) }, quote }
}
