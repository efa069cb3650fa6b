import type { Size } from '../../preload/contract/pane'

/** Characters that are known to take one cell each: European letters, punctuation, arrows, and what draws boxes and graphs. */
const NARROW = /[ -~\xa0-\u02ff\u0370-\u0482\u2010-\u2027\u2190-\u21ff\u2500-\u25fc\u2800-\u28ff]+/y
const CHANGES_PEN = /(?:\x1b\[[\d;:]*m|\x1b\(B)+/y
const ERASES_REST = /\x1b\[0?K/y
/** It must be parsed, but moves nothing that is on the screen. */
const STAYS = /\x1b\[(?:0?J|\?(?:25|2026)[hl])/y
const NEXT_ROW = /\r\n/y
/** The place in a row, before its first column, that stands for whether it continues the row above. */
const WRAP = 0

type Visitor = (cells: Uint8Array, from: number, to: number) => void

/** The cells that the later strokes of a text paint, whatever was in them. Rows and columns count from 1. */
export class Cover {
  readonly #text: string
  readonly #cols: number
  /** Zero for a cell that is still open. */
  readonly #rows: Uint8Array[]
  #at = 0
  #shows = false
  readonly #painted = new Set<Uint8Array>()

  constructor(text: string, { rows, cols }: Size) {
    this.#text = text
    this.#cols = cols
    this.#rows = Array.from({ length: rows }, () => new Uint8Array(cols + 1))
  }

  /** Takes the stroke before those that it has had. Returns whether any of it may still show. */
  add(start: number, end: number): boolean {
    if (!this.#follow(start, end, this.#look)) this.#forget()
    else if (this.#shows) this.#follow(start, end, this.#paint)
    else return false
    this.#shows = false
    return true
  }

  /** To paint half of a wide character erases the other half, so paint may reach one cell further each way. */
  readonly #look: Visitor = (cells, from, to) => {
    const open = cells.indexOf(0, from > 1 ? from - 1 : from)
    this.#shows ||= open >= 0 && open < (to > 1 ? to + 1 : to)
  }

  readonly #paint: Visitor = (cells, from, to) => void this.#painted.add(cells.fill(1, from, to))

  /** A stroke that cannot be followed may scroll, and so carry any cell out of the later strokes' reach. */
  #forget(): void {
    if (this.#painted.size === 0) return
    for (const cells of this.#painted) cells.fill(0)
    this.#painted.clear()
  }

  /** Visits the runs of cells that a stroke paints. Returns false if it does anything that cannot be followed. */
  #follow(start: number, end: number, visit: Visitor): boolean {
    this.#at = start + '\x1b['.length
    let row = Math.min(this.#takeNumber(), this.#rows.length)
    let col = Math.min(this.#text[this.#at - 1] === ';' ? this.#takeNumber() : 1, this.#cols)
    const edge = this.#cols + 1
    for (let cells = this.#rows[row - 1]; cells && col <= edge;) {
      this.#take(CHANGES_PEN)
      const from = this.#at
      if (from >= end) return true
      if (this.#take(NARROW)) visit(cells, col, (col += this.#at - from))
      else if (this.#take(ERASES_REST)) visit(cells, col === 1 ? WRAP : col, edge)
      else if (this.#take(STAYS)) this.#shows = true
      else if (this.#take(NEXT_ROW) && (cells = this.#rows[row++])) visit(cells, WRAP, (col = 1))
      else return false
    }
    return false
  }

  #take(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at
    if (!pattern.test(this.#text)) return false
    this.#at = pattern.lastIndex
    return true
  }

  /** It takes the character after the digits too. No number and zero both mean 1. */
  #takeNumber(): number {
    let value = 0
    for (let digit; (digit = this.#text.charCodeAt(this.#at++) - 0x30) >= 0 && digit <= 9;) value = value * 10 + digit
    return value || 1
  }
}
