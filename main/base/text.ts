export const OMISSION = '[… output left out …]'

/** A cut moves this far at most to fall between two lines. Half a line could hold a secret without the name that shows it. */
const LINE_SLACK_CHARS = 400

/** Cuts the middle out of a long text. Most of the room goes to the tail, where errors and summaries are. */
export function headAndTail(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text
  const room = Math.max(0, maxChars - OMISSION.length - 2)
  const headChars = Math.floor(room / 4)
  return joinAtCut(text.slice(0, headChars), text.slice(text.length - (room - headChars)))
}

/** Joins the start and the end of a text whose middle is gone. */
export function joinAtCut(head: string, tail: string): string {
  const isSlack = (lost: number, of: string) => lost <= Math.min(LINE_SLACK_CHARS, of.length / 2)
  const headEnd = head.lastIndexOf('\n')
  const tailStart = tail.indexOf('\n') + 1
  // Half of a surrogate pair is dropped, because JSON parsers reject it.
  const start = isSlack(head.length - headEnd, head) ? head.slice(0, headEnd) : head.replace(/[\ud800-\udbff]$/, '')
  const end = tailStart > 0 && isSlack(tailStart, tail) ? tail.slice(tailStart) : tail.replace(/^[\udc00-\udfff]/, '')
  return `${start}\n${OMISSION}\n${end}`
}

/** The fence is longer than any run of backticks inside, so the text cannot close it and pose as something else. */
export function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${language}\n${text}\n${fence}`
}

/** One line of at most `maxChars` characters. */
export function summarise(text: string, maxChars: number): string {
  const line = Array.from(
    text
      .slice(0, 8 * maxChars)
      .replace(/\s+/g, ' ')
      .trim(),
  )
  return line.length <= maxChars ? line.join('') : `${line.slice(0, maxChars - 1).join('')}…`
}

/** Characters that a terminal obeys or a reader cannot see. Newline, tab and the plain space are not among them. */
const INVISIBLE = /(?![\n\t ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}]/gu

/** Spells out invisible characters, so that the text is safe to print and cannot hide a part of itself. */
export function revealInvisible(text: string): string {
  return text.replace(INVISIBLE, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase()
    return `‹U+${hex.padStart(4, '0')}›`
  })
}

/** Removes the control characters that a terminal would obey, keeping newline and tab. */
export function stripControls(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/(?![\n\t])\p{Cc}/gu, '')
}

export function tildeFolder(folder: string, home: string): string {
  if (folder === home) return '~'
  return home !== '/' && folder.startsWith(`${home}/`) ? `~${folder.slice(home.length)}` : folder
}

/** `lastIndexOf` takes ten times as long as `includes` to find nothing, and most of a flood has no escape. */
export function lastEscapeIn(text: string): number {
  return text.includes('\x1b') ? text.lastIndexOf('\x1b') : -1
}

/** Puts the home folder in place of a path's leading `~`. */
export function expandHome(file: string, home: string): string {
  return file.replace(/^~(?=[\\/]|$)/, () => home)
}
