export const CTRL_C = '\x03'

/** An Enter that has started nothing by then only picked from a menu, or added a line. */
export const ENTER_TAKES_MS = 1000

export function isEnter(keys: unknown): boolean {
  return keys === '\r' || keys === '\n'
}

export function bracketed(text: string): string {
  return `\x1b[200~${text.replaceAll('\n', '\r')}\x1b[201~`
}

/** Cuts typing so that each Enter is a piece of its own. One inside a paste, or after Escape as in Alt+Enter, is no Enter. */
export function splitAtEnter(keys: string): string[] {
  const pieces: string[] = []
  let start = 0
  for (const { index, 0: found } of keys.matchAll(/\x1b\[200~.*?(?:\x1b\[201~|$)|\x1b\r|[\r\n]/gs)) {
    if (!isEnter(found)) continue
    pieces.push(keys.slice(start, index), found)
    start = index + 1
  }
  return [...pieces, keys.slice(start)].filter(Boolean)
}

/** Ctrl-D, Ctrl-L, and the terminal's reports of the focus and the mouse. */
const ADDS_NO_TEXT = /[\x04\x0c]|\x1b\[(?:[IO]|<[\d;]+[Mm])/g

/** False if the keys end in Enter, Ctrl-C or Ctrl-U, and undefined if they leave a line as it is. */
export function leavesLineUnfinished(keys: string): boolean | undefined {
  const last = keys.replace(ADDS_NO_TEXT, '').at(-1)
  return last === undefined ? undefined : !'\r\n\x03\x15'.includes(last)
}
