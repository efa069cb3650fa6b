import { LINE_START, SECRET_WORD } from './secret-judgement'
import { endOfMatch, matchesOf } from './secret-span'
import type { Span } from './secret-span'
import { isGenerated, isHashOrUuid, isLocation, isReference, isDummy, strengthOf } from './secret-values'
import type { Strength } from './secret-values'

const RULED_ROW =
  /[|│┃║][ \t]{0,80}[*`]{0,2}([\w.-]{2,80}(?: \w{1,20})?)[*`]{0,2}[ \t]{0,80}(?=([|│┃║][ \t]{0,200}`?)([^\s|│┃║`]{1,4096})`?[ \t]{0,400}[|│┃║])/g
const SPACED_ROW = /^[ \t]{0,40}([\w.-]{2,80})(?:\t|[ \t]{2})[ \t]{0,80}(\S(?:[^\r\n]{0,4096}\S)?)(?=[ \t]{0,400}$)/gm
/** Under this heading, as Vault prints it, the second column is never a type or a description. */
const KEY_VALUE_TABLE = /^Key {2,80}Value[ \r]{0,80}\n-{3} {2,80}-{5}[ \r]{0,80}(?:\n[^\r\n]+\r?){1,500}/gm
/** A type or a member, as follows a field's name in Go. */
const CODE = /^[*&[\]]*[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+$|^[*[\]]*u?(?:int|float)\d+$|[(<[].*[)>\]]|[,;]$/

const PHRASE =
  /(?<![\w.-])([\w.-]{2,80}):[ \t]{1,40}(?:[|>][-+]?\r?\n[ \t]{1,80})?([\p{L}\d][^\s:=()<>|,;"`]{0,63}(?: {1,3}[\p{L}\d][^\s:=()<>|,;"`]{0,63}){1,23})(?=[ \t]{0,40}$|[ \t]{1,40}#)/gmu
/** Words of descriptions, messages and code, which a list of words for passphrases leaves out. */
const GRAMMAR =
  /(?:^| )(?:the|an?|to|for|of|if|in|is|are|was|be|not|no|or|as|with|when|from|must|should|can|cannot|too|your|please|used|required|optional|denied|failed|command)(?: |$)|\.$/i
const MAX_LEAD_CHARS = 200

/** Rows of a table that has names in one column and their values in the next. */
export function findInTables(text: string): Span[] {
  const spans: Span[] = []
  for (const { 0: cell, 1: name = '', 2: rule = '', 3: value = '', index } of matchesOf(RULED_ROW, text)) {
    const start = index + cell.length + rule.length
    if (isSecretCell(name.replace(' ', '_'), value, looksSecret)) spans.push({ start, end: start + value.length })
  }
  const addRows = (rows: string, offset: number, judge: typeof looksSecret) => {
    for (const match of matchesOf(SPACED_ROW, rows)) {
      const [, name = '', value = ''] = match
      const { start, end } = endOfMatch(match, value)
      if (isSecretCell(name, value, judge)) spans.push({ start: offset + start, end: offset + end })
    }
  }
  addRows(text, 0, looksSecret)
  for (const { 0: table, index } of matchesOf(KEY_VALUE_TABLE, text)) {
    addRows(table, index, (value, strength) => value !== 'n/a' && (strength !== 'hint' || value.length >= 16))
  }
  return spans
}

/** YAML needs no quotes around a value of several words, and the value runs to the end of its line. */
export function findPassphrases(text: string): Span[] {
  if (!SECRET_WORD.test(text)) return []
  return matchesOf(PHRASE, text).flatMap((match) => {
    const { 1: name = '', 2: phrase = '', index } = match
    if (strengthOf(name) !== 'password' && !(/secret$/i.test(name) && strengthOf(name))) return []
    const before = text.slice(Math.max(0, index - MAX_LEAD_CHARS), index)
    if (!LINE_START.test(before.slice(before.lastIndexOf('\n') + 1))) return []
    // The program of that name puts it before its messages.
    if (name === 'passwd' || GRAMMAR.test(phrase) || /\b(?:pass(?:word|phrase)|secret)\b/i.test(phrase)) return []
    return [endOfMatch(match, phrase)]
  })
}

function isSecretCell(name: string, value: string, judge: typeof looksSecret): boolean {
  const strength = SECRET_WORD.test(name) || /_(?:pat|sk)$/i.test(name) ? strengthOf(name) : undefined
  if (!strength || value.startsWith('[secret:') || isReference(value) || isDummy(value) || isLocation(value))
    return false
  // Most things called "key" are an index into something.
  if (strength === 'hint' && /key$/i.test(name) && isHashOrUuid(value)) return false
  return judge(value, strength)
}

/** Documentation has tables with the same names, so a plain word is taken for a type or a heading. */
function looksSecret(value: string, strength: Strength): boolean {
  if (/\s/.test(value) || CODE.test(value)) return false
  if (isGenerated(value)) return true
  return (
    strength !== 'hint' &&
    value.length >= 6 &&
    /[A-Za-z]\d+[^A-Z\d]|[A-Za-z]\d+$|\d[a-z]/.test(value) &&
    !/^v?\d+\.\d|^base\d\d/i.test(value)
  )
}
