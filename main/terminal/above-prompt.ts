import type { IMarker } from '@xterm/headless'
import { Mirror } from './mirror'
import type { Screen } from './screen'
import { startOfLine } from './screen-text'
import type { ShellTracker } from './shell-tracker'
import type { RowSet } from './row-set'

/** Text with colours and no other control, of any length. `code` offers a code block that ends on this line for insertion. */
export interface PrintedLine {
  text: string
  code?: string
}

/**
 * Prints Pilotfish's own text in rows that it inserts above the prompt. Line editors move the cursor only by steps, so the
 * shell never notices, and the user can go on typing. While a program has the terminal, the text waits for the next prompt.
 */
export class AbovePrompt {
  readonly #screen: Screen
  readonly #tracker: ShellTracker
  readonly #printedRows: RowSet
  readonly #onPrinted: () => void
  readonly #lines: PrintedLine[] = []
  #tail = ''
  #shownTail?: { text: string; marker?: IMarker }

  /** Asked before the prompt is moved. Whoever says no calls `catchUp` later. */
  mayMove = (): boolean => true

  constructor(screen: Screen, tracker: ShellTracker, printedRows: RowSet, onPrinted: () => void) {
    this.#screen = screen
    this.#tracker = tracker
    this.#printedRows = printedRows
    this.#onPrinted = onPrinted
  }

  /** `tail` is a row that is still growing. The next call takes its place. */
  print(lines: PrintedLine[], tail = ''): void {
    for (const line of lines) this.#lines.push(line)
    this.#tail = tail
    if (this.catchUp()) this.#onPrinted()
  }

  /** The prompt's rows as they were drawn. The last one leaves the cursor where the input begins. */
  copyPrompt(): string[] {
    const { mirror } = this.#screen
    const { origin, promptTop: top, hiddenPrompt } = this.#tracker
    if (!origin || top === undefined) return ['']
    const above = Array.from({ length: origin.row - top }, (_, index) => mirror.serialiseRows(top + index))
    return [...above, `${hiddenPrompt ?? mirror.serialiseRows(origin.row)}\x1b[0m\x1b[${origin.col + 1}G\x1b[K`]
  }

  /** Prints what waits, if there is a prompt to print it above. Says whether the screen changed. */
  catchUp(): boolean {
    const isDue = this.#lines.length > 0 || this.#tail !== (this.#shownTail?.text ?? '')
    if (!isDue || !this.#tracker.isEditing || this.#screen.mirror.isAlternate || !this.#place()) return false
    if (!this.mayMove()) return false
    const { size } = this.#screen.mirror
    const ruler = new Mirror(size)
    this.#removeTail()
    for (const { text, code } of this.#lines.splice(0)) {
      const { row, rows } = this.#insert(text, ruler)
      this.#printedRows.add(row, row + rows - 1)
      if (code !== undefined) this.#screen.showSnippet(row + rows - 1, code)
    }
    if (this.#tail) {
      const { row } = this.#insert(this.#tail, ruler)
      this.#shownTail = { text: this.#tail, marker: this.#screen.mirror.markRow(row) }
    }
    ruler.dispose()
    return true
  }

  /** The screen's rows that must stay below the text: from the prompt's top, or if that has gone, the cursor's line. */
  #place(): { top: number; bottom: number } | undefined {
    const { normal, cursorRow, size } = this.#screen.mirror
    let bottom = size.rows - 1
    while (
      bottom > normal.cursorY &&
      !normal
        .getLine(normal.baseY + bottom)
        ?.translateToString(true)
        .trim()
    )
      bottom--
    const tops = [this.#tracker.promptTop ?? -1, startOfLine(normal, cursorRow)].map((row) => row - normal.baseY)
    const top = tops.find((row) => row >= 0 && row <= normal.cursorY && bottom - row + 1 < size.rows)
    return top === undefined ? undefined : { top, bottom }
  }

  /** Returns the buffer's rows that the text took. */
  #insert(text: string, ruler: Mirror): { row: number; rows: number } {
    const { normal, size } = this.#screen.mirror
    const { top, bottom } = this.#place() ?? { top: normal.cursorY, bottom: normal.cursorY }
    // Only a terminal knows for sure how many rows a text takes.
    ruler.write(`\x1b[0m\x1b[H\x1b[2J\x1b[3J${text}`)
    const rows = ruler.cursorRow + 1
    if (rows > 1 && rows > size.rows - (bottom - top + 1)) {
      const pieces = Array.from({ length: rows }, (_, row) => ruler.normal.getLine(row)?.translateToString(true) ?? '')
      const last = pieces.map((piece) => this.#insert(piece, ruler)).at(-1)
      return { row: (last?.row ?? 0) - rows + 1, rows }
    }
    const scrolled = Math.max(0, bottom + rows - (size.rows - 1))
    const makeRoom = `\x1b[${size.rows}H${'\n'.repeat(scrolled)}\x1b[${top - scrolled + 1}H\x1b[${rows}L`
    this.#around(makeRoom + text, rows - scrolled)
    return { row: normal.baseY + top - scrolled, rows }
  }

  #removeTail(): void {
    const { normal } = this.#screen.mirror
    const marker = this.#shownTail?.marker
    const row = (marker?.line ?? -1) - normal.baseY
    let rows = 1
    while (normal.getLine(normal.baseY + row + rows)?.isWrapped) rows++
    marker?.dispose()
    this.#shownTail = undefined
    if (marker && row >= 0) this.#around(`\x1b[${row + 1}H\x1b[${rows}M`, -rows)
  }

  /** Writes, and then gives the shell its colours back, and its cursor as many rows down as its line has moved. */
  #around(text: string, rowsDown: number): void {
    const { cursorX, cursorY } = this.#screen.mirror.normal
    this.#screen.print(`\x1b7\x1b[0m${text}\x1b8\x1b[${cursorY + rowsDown + 1};${cursorX + 1}H`)
  }
}
