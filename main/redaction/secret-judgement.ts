import { isGenerated, isHashOrUuid, isLocation, isRandom, isReference, isDummy, isWordy } from './secret-values'
import type { Strength } from './secret-values'

/** A secret-named field as it stands on its line: lead, name, separator, quote, value, rest. */
export interface Field {
  lead: string
  name: string
  strength: Strength
  separator: string
  quote: string
  value: string
  rest: string
}

const CONSTANT = /^[A-Z][A-Z\d_]*$/
/** Nothing but indentation, a list's dash, a comment sign or the columns of grep, diff and cat -n. */
export const LINE_START = /^(?:\S*[:-]\d+[:-]|\S+:(?!\s)|\s*\d+[:\t|-])?[\s#+<>-]*$/
const LINE_END = /^\s*$|^\s+#/
/** A call, an index, a generic type, a member or an operator's operand. */
const EXPRESSION =
  /^[!&*@:$+~-]{0,2}[A-Za-z_$][\w$]*(?:[([<]|(?:(?:[?!]?\.|::|->)#?[A-Za-z_$][\w$]*)+(?:[!?]?$|[([<,;)}|&?:+]))|^[([{/\\]|^(?:!!|[!&*@:])[A-Za-z_]+$|^[A-Za-z_$][\w$]*[,;)}|?][A-Za-z_$(){}[\];:,|]/
/** Packages have names such as "js-token" too. */
const VERSION = /^[~^]?\d{1,3}\.\d{1,3}\.\d{1,3}(?:-[\w.]+)?$/
export const SECRET_WORD = /pass|pwd|secret|token|key|auth|cred/i
/** A PAT is as often a pattern, and an SK a sort key or Slovak. */
const AMBIGUOUS = /(?:pat|(?<!p)sk|creds?|jwt|pepper)$/i

/** Tells a literal secret from the code, prose and settings that use the same names. */
export function isSecretField(field: Field): boolean {
  const { name, value, quote, strength } = field
  if (value === '' || value.startsWith('[secret:') || isReference(value) || isDummy(value) || isLocation(value)) {
    return false
  }
  // A shell's substitution, or the quote that closes a prompt, as in input("Password: ").
  if (quote === '`' && field.separator === '=') return false
  if (quote && (!field.rest.startsWith(quote) || closesString(field))) return false
  if (field.separator.startsWith('>') && !/^(?:<\/|\]\]>)/.test(field.rest)) return false
  if (VERSION.test(value)) return false
  if (AMBIGUOUS.test(name) && !(isEnvironment(field) ? /^[\w+/=.~:-]{16,}$/.test(value) : isGenerated(value)))
    return false
  if (strength === 'hint' && !isEnvironment(field)) return isSecretDespiteName(field)
  if (letters(name).endsWith(letters(value)) && !/\d/.test(value)) return false
  return quote || field.separator.startsWith('>') ? isSecretLiteral(field) : isSecretWord(field)
}

/** Whether a name that comes after `lead` is a parameter of a URL. */
export function isInQuery(lead: string): boolean {
  return lead.endsWith('?') || lead.endsWith('&amp;') || (lead.endsWith('&') && !/[\s&]&$/.test(lead.slice(-2)))
}

/** The name says little, so the value must look the part. */
function isSecretDespiteName({ lead, name, value, quote, separator }: Field): boolean {
  if (value.length < 6 || /\s/.test(value)) return false
  if (!quote && EXPRESSION.test(value) && (isWordy(value) || /[([:?]/.test(value))) return false
  if (!quote && /^[A-Za-z]+\d*[A-Z][a-z]{3,}$/.test(value) && isWordy(value)) return false
  // Most things called "key" are an index into something.
  if (/key$/i.test(name)) {
    if (isInQuery(lead)) return isRandom(value)
    return (separator === '=' || !/^\W*key$/i.test(name)) && isRandom(value) && !isHashOrUuid(value)
  }
  // Test runners put "PASS:" before the name of a test.
  if (name === 'PASS' && !quote) return false
  if (/^(?:pass|pwd)$/i.test(name)) return /[A-Za-z]\W?\d|\d[A-Za-z]/.test(value) || /=[^;\s]*;$/.test(lead)
  // Docker keeps user:password in base64.
  if (name === 'auth' && /^[!-~]+:[ -~]+$/.test(Buffer.from(value, 'base64').toString('latin1'))) return true
  return isRandom(value) || (/^[\w-]+$/.test(value) && /[a-z]\d{3}|\d[a-z]+\d/.test(value))
}

function isSecretLiteral(field: Field): boolean {
  const { name, value, strength } = field
  if (/\s/.test(value)) {
    const isSentence = SECRET_WORD.test(value) || /^\p{Lu}\p{Ll}* |[:.?>]\s*$|^\s|[^ -~]/u.test(value)
    return (strength === 'password' || /secret/i.test(name)) && (!isSentence || isEnvironment(field))
  }
  if (isEnvironment(field)) return isSecretWord(field)
  // The name of a header, a variable or a message.
  if (SECRET_WORD.test(value) && /^[A-Za-z_.:-]+$/.test(value) && /^[A-Z_]+$|[a-z][A-Z]|^[Xx]-|[.:]/.test(value)) {
    return false
  }
  return value.length >= (strength === 'password' ? 3 : 6)
}

function isSecretWord(field: Field): boolean {
  const { lead, name, value, strength, separator, rest } = field
  if (isEnvironment(field)) {
    const isCode = /^[([]|^[A-Z]+(?:_[A-Z]+)+$/.test(value) || (/^[\w.]+[([]/.test(value) && /^["')\]]/.test(rest))
    if (isCode && !field.quote) return false
    if (strength !== 'hint') return !/^(?:\d{1,3}|.)$/.test(value)
    return /KEY$/.test(name) ? value.length >= 8 && !isWordy(value) : value.length >= 6
  }
  if (EXPRESSION.test(value) && (!isRandom(value) || value.split('.').some(isWord))) return false
  // "/etc/passwd: ASCII text", but not the "//host/:_password" of .npmrc.
  if (lead.endsWith('/')) return false
  if (name.startsWith('--')) {
    if (value.startsWith('-') || /^[A-Z_]+$|^[<[]/.test(value)) return false
    if (/^(?:and|or|to|is|are|was|for|options?|flags?)\W?$/.test(value)) return false
    // Help texts and prose put plain words after an option too.
    const isInCommand = separator === '=' || (/\w.* $/.test(lead) && /^\s*(?:$|[-|;&>\\])|^ \S+$/.test(rest))
    return isInCommand || /\d/.test(value)
  }
  const isInList = separator === '=' && /(?:=[^;\s]*; ?|[?&]|\b(?:user|dbname|host)=[^\s,]+ )$/.test(lead)
  const isHeader = /^[A-Za-z]+(?:-[A-Za-z]+)+$/.test(name) && /["']$/.test(lead) && separator.startsWith(':')
  if (isInList || isHeader || (separator === '=' && name.startsWith('-D'))) return true
  if (!/^[A-Za-z_$][\w$]*$/.test(value)) return value.length >= 4 && !isProse(field)
  if (isRandom(value)) return true
  if (/^(?:Big)?(?:Ui|I)nt\d+/.test(value)) return false
  if (
    /^(?:self|this)\./.test(name) ||
    /\b(?:const|let|var|val|my|local) $/.test(lead) ||
    /^\s*[,;)}(.?|+=]/.test(rest)
  ) {
    return false
  }
  if (/\d/.test(value))
    return !/^(?:[a-z]|arg|pass(?:word|wd)?|pwd?|key|secret|token)\d$|^u?int\d|^[a-z]+\d+[A-Z][a-z]+$/.test(value)
  // A plain word is a password in a settings file, where it has the line to itself, and a variable in code.
  if (!LINE_START.test(lead) || !LINE_END.test(rest) || value.length < 4) return false
  if (CONSTANT.test(name) && separator.includes(':')) return !CONSTANT.test(value)
  if (!/^[a-z]+$/.test(value)) return separator === '=' && lead === '' && !SECRET_WORD.test(value)
  return separator.includes(':') || !/\s$/.test(lead)
}

/** An upper-case name that is set as shells and .env files do it, where a bare word is never code. */
function isEnvironment({ name, separator, lead }: Field): boolean {
  const isSet = separator === '=' || /value/i.test(separator) || (separator.trim() === '' && !lead.includes('#define'))
  return isSet && CONSTANT.test(name)
}

function isWord(part: string): boolean {
  return /^[a-z]{2,}\d*$/.test(part) || (part.length > 8 && isWordy(part))
}

function isProse({ value, rest }: Field): boolean {
  return /^\p{L}[\p{L}-]*[.:,]?$/u.test(value) && !LINE_END.test(rest)
}

function closesString({ lead, separator, quote, value }: Field): boolean {
  if (separator.includes(quote)) return false
  return /^[\s,)+;]/.test(value) || (lead.split(quote).length % 2 === 0 && /^[.%]/.test(value))
}

function letters(text: string): string {
  return text.toLowerCase().replace(/[-_. ]/g, '')
}
