/** Where a secret stands in a text. The end is exclusive. */
export interface Span {
  start: number
  end: number
}

/** Like `matchAll`, which copies the pattern at each call and so costs more than the search of a short line. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = []
  pattern.lastIndex = 0
  for (let match; (match = pattern.exec(text));) matches.push(match)
  return matches
}

/** What a sticky pattern matches at `index`, or the empty string. */
export function textAt(pattern: RegExp, text: string, index: number): string {
  pattern.lastIndex = index
  return pattern.exec(text)?.[0] ?? ''
}

/** The span of the `value` with which a match ends. */
export function endOfMatch(match: RegExpExecArray, value: string): Span {
  const end = match.index + match[0].length
  return { start: end - value.length, end }
}
