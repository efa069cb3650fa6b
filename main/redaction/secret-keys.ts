import { matchesOf } from './secret-span'
import type { Span } from './secret-span'

/** A line of the text, where an escaped `\n` ends a line too and each BEGIN or END marker is a line of its own. */
type Line =
  | { kind: 'begin' | 'end'; isPrivate: boolean }
  | { kind: 'row'; span: Span; base64: string }
  | { kind: 'filler' }
  | { kind: 'other' }

type Row = Extract<Line, { kind: 'row' }>

const WORTH_A_LOOK = /PRIVATE KEY|Private-Lines|(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{60}/
const BREAK = /[\r\n]+|(?:\\{1,2}r)?\\{1,2}n|-{4,5} ?(BEGIN|END) ([A-Z0-9 ]{1,40})-{4,5}|(Private|Public)-Lines: \d+/g
/** What grep, diff, cat -n, a comment or a string literal put before a row. */
const COLUMNS = /^(?:\S*[:-]\d+[:-]|\S+:|\s*\d+[-\s|│→])?[\s"'`#>*<+|│/-]*$/
const MAX_COLUMN_CHARS = 200
const AFTER_ROW = ' \t"\'`,;\\$)]}'
const HEADER = /(?:Proc-Type|DEK-Info|Version|Comment): /
const BASE64 = /[A-Za-z0-9+/=]/
/** A body whose line ends became spaces, as after an unquoted `echo $KEY`. */
const FLATTENED = /^ ?(?:[A-Za-z0-9+/=]{60,76} )/
/** How OpenSSH, PKCS#1, PKCS#8 and SEC1 keys begin, and a PEM key that was encoded once more. */
const KEY_START =
  /^(?:b3BlbnNzaC1rZXktdjE|MII...IBAAK|MII...IBADAN|MIG.AgEAMB|MHcCAQEE|MC4CAQAwBQYDK2V|LS0tLS1CRUdJTiB(?:QUklWQVRF|SU0EgUFJJVkFURS|FQyBQUklWQVRF|PUEVOU1NIIFBSSVZBVEU))/
/** PEM and PGP, then OpenSSH. The `base64` command and mail wrap at 76, and are left alone. */
const KEY_WIDTHS = [64, 70]
// With one marker only, shorter rows are more likely the words around a mention of that marker.
const MIN_ROW_CHARS = 20

/** One span for each row of a private key's body, even if the text was cut and lacks one marker or both. */
export function findPrivateKeys(text: string): Span[] {
  if (!WORTH_A_LOOK.test(text)) return []
  const blocks: Row[][] = []
  let rows: Row[] = []
  let before: Line = { kind: 'other' }
  const take = (line: Line) => {
    if (line.kind === 'row') return void rows.push(line)
    if (line.kind === 'filler') return
    if (rows.length > 0) blocks.push(privateRows(rows, before, line))
    rows = []
    before = line
  }
  let start = 0
  for (const { 0: whole, 1: edge, 2: label = '', 3: putty, index } of matchesOf(BREAK, text)) {
    take(readLine(text, start, index))
    if (edge) take({ kind: edge === 'BEGIN' ? 'begin' : 'end', isPrivate: label.includes('PRIVATE KEY') })
    if (putty) take({ kind: 'begin', isPrivate: putty === 'Private' })
    start = index + whole.length
  }
  take(readLine(text, start, text.length))
  take({ kind: 'other' })
  return blocks.flat().map(({ span }) => span)
}

function privateRows(rows: Row[], before: Line, after: Line): Row[] {
  const opened = before.kind === 'begin' ? before.isPrivate : undefined
  const closed = after.kind === 'end' ? after.isPrivate : undefined
  if (opened && closed) return rows
  const marked = opened ?? closed
  if (marked === false) return []
  const isLong = (row?: Row) => (row?.base64.length ?? 0) >= MIN_ROW_CHARS
  const isBody = (row: Row, index: number) =>
    marked
      ? isLong(row)
      : KEY_START.test(row.base64) || (isKeyRow(row) && (isKeyRow(rows[index - 1]) || isKeyRow(rows[index + 1])))
  const body = rows.map(isBody)
  // The short row that ends a body goes with it, unless it is a plain word.
  return rows.filter((row, index) => body[index] || (body[index - 1] && (closed || /.[A-Z=]/.test(row.base64))))
}

function isKeyRow(row: Row | undefined): boolean {
  if (!row || !KEY_WIDTHS.includes(row.base64.length)) return false
  // Hexadecimal sums and paths have these widths too, but not a good share of both cases.
  return /(?:[A-Z][^A-Z]*){10}/.test(row.base64) && /[g-z]/.test(row.base64) && /[\d+/]/.test(row.base64)
}

function readLine(text: string, lineStart: number, lineEnd: number): Line {
  const line = text.slice(lineStart, lineEnd)
  let end = line.endsWith('" +') || line.endsWith("' +") ? line.length - 2 : line.length
  while (end > 0 && AFTER_ROW.includes(line.charAt(end - 1))) end--
  let start = end
  while (start > 0 && (BASE64.test(line.charAt(start - 1)) || line.startsWith('\\/', start - 1))) start--
  if (FLATTENED.test(line) && !/[^A-Za-z0-9+/= ]/.test(line.slice(0, end))) start = line.startsWith(' ') ? 1 : 0
  // The plus of a diff is a base64 digit too.
  else if (line[start] === '+' && start === 0 && !KEY_WIDTHS.includes(end)) start++
  const base64 = line.slice(start, end)
  if (HEADER.test(line)) return { kind: 'filler' }
  if (start > MAX_COLUMN_CHARS) return { kind: 'other' }
  if (!COLUMNS.test(line.slice(0, start)) && !KEY_START.test(base64)) return { kind: 'other' }
  // A bare number is the column of an empty line.
  if (/^\d{0,7}$/.test(base64)) return { kind: 'filler' }
  return { kind: 'row', span: { start: lineStart + start, end: lineStart + end }, base64 }
}
