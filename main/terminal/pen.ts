const PEN_CHANGE = /\x1b\[[\d;:]*m/g

/** What text does to the colours and styles in which the next is drawn. A reset ends all changes before it. */
export function penChangesIn(text: string): { isReset: boolean; changes: string[] } {
  const reset = lastReset(text)
  return { isReset: reset >= 0, changes: text.slice(Math.max(0, reset)).match(PEN_CHANGE) ?? [] }
}

function lastReset(text: string): number {
  if (!text.includes('\x1b')) return -1
  const at = text.lastIndexOf('\x1b[0m')
  return at >= 0 ? at : text.lastIndexOf('\x1b[m')
}
