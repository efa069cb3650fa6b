import { isUtf8 } from 'node:buffer'
import { z } from 'zod'
import { parseJson } from '../base/json'
import { hasSecret } from '../redaction/redaction'
import { fold } from './message-search'
import type { Sql } from './sql'

const MAX_TEXT_CHARS = 20_000

export interface HistoryEntry {
  kind: 'command' | 'question'
  text: string
  session: string
  folder?: string
  exitCode?: number
  /** In milliseconds since 1970. */
  startedAt?: number
  /** The words of the line that named existing paths. Undefined if unknown. */
  paths?: string[]
  isTypo?: boolean
}

export type StoredEntry = HistoryEntry & { id: number }

// libsql takes longer to hand over a row than SQLite takes to write JSON, so a page comes as one value, a row to a line.
const PAGE = `SELECT max(id) AS last, CAST(group_concat(
    json_array(id, kind, text, session, folder, exit_code, started_at, paths, is_typo), char(10)) AS BLOB) AS lines
  FROM (SELECT * FROM history WHERE id > ? ORDER BY id LIMIT ?)`

const pageRow = z.object({ last: z.number(), lines: z.instanceof(ArrayBuffer) })
const pathList = z.array(z.string())
const fieldList = z.tuple([
  z.number(),
  z.enum(['command', 'question']),
  z.string(),
  z.string(),
  z.string().nullable(),
  z.number().nullable(),
  z.number().nullable(),
  z.string().nullable(),
  z.number(),
])

/** A leading space is how shells are told to forget a line. */
export function mayKeep(text: string): boolean {
  return text.length <= MAX_TEXT_CHARS && text.trim() !== '' && !text.startsWith(' ') && !hasSecret(text)
}

export function insertEntry(sql: Sql, entry: HistoryEntry, origin: 'typed' | 'imported'): void {
  sql.run(
    `INSERT INTO history (is_imported, kind, session, folder, exit_code, started_at, is_typo, paths, search_text, text)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    origin === 'imported' ? 1 : 0,
    entry.kind,
    entry.session,
    entry.folder ?? null,
    wholeNumber(entry.exitCode),
    wholeNumber(entry.startedAt),
    entry.isTypo ? 1 : 0,
    entry.paths ? JSON.stringify(entry.paths) : null,
    fold(entry.text),
    entry.text,
  )
}

/** Reads on past unreadable rows, so that fewer than `limit` entries always means the end. */
export function entriesAfter(sql: Sql, id: number, limit: number): StoredEntry[] {
  const entries: StoredEntry[] = []
  for (let after = id; entries.length < limit;) {
    const [page] = sql.all(pageRow, PAGE, after, limit - entries.length)
    if (!page) break
    for (const line of intactLines(Buffer.from(page.lines))) entries.push(...unpack(line))
    after = page.last
  }
  return entries.sort((a, b) => a.id - b.id)
}

export function entryAt(sql: Sql, id: number): StoredEntry | undefined {
  return entriesAfter(sql, id - 1, 1).find((entry) => entry.id === id)
}

function intactLines(bytes: Buffer): string[] {
  if (isUtf8(bytes)) return bytes.toString().split('\n')
  const lines = bytes.toString('latin1').split('\n')
  return lines
    .map((line) => Buffer.from(line, 'latin1'))
    .filter(isUtf8)
    .map(String)
}

function unpack(line: string): StoredEntry[] {
  const parsed = fieldList.safeParse(parseJson(line)).data
  if (!parsed) return []
  const [id, kind, text, session, folder, exitCode, startedAt, paths, isTypo] = parsed
  const entry: StoredEntry = { id, kind, text, session }
  if (folder !== null) entry.folder = folder
  if (exitCode !== null) entry.exitCode = exitCode
  if (startedAt !== null) entry.startedAt = startedAt
  if (paths !== null) entry.paths = pathList.safeParse(parseJson(paths)).data
  if (isTypo) entry.isTypo = true
  return [entry]
}

/** A strict table refuses a fraction, and a refused row would hold up every later one. */
function wholeNumber(value: number | undefined): number | null {
  return value !== undefined && Number.isSafeInteger(Math.round(value)) ? Math.round(value) : null
}
