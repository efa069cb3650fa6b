import type { IMarker } from '@xterm/headless'
import { OMISSION } from '../base/text'
import type { Skippable } from './flood'
import type { Mirror } from './mirror'
import { readRows, readScreen } from './screen-text'

/** Rows are saved once this share of the scrollback has scrolled off the screen, long before it can drop them. */
const SAVE_EVERY = 0.1
const MAX_SAVE_EVERY_ROWS = 1000

/** Reads one command's output from the mirror, as it was rendered: a progress bar is its last state. */
export class OutputCapture {
  readonly #mirror: Mirror
  readonly #headChars: number
  #saved = ''
  /** The first row that is not saved. */
  #next?: IMarker
  /** The row above the screen that the output began on. It goes if the scrollback is cleared. */
  #above?: IMarker
  #screenTop: number

  /** Keeps at least the first `headChars` characters, and as much of the end as the scrollback holds. */
  constructor(mirror: Mirror, headChars: number) {
    this.#mirror = mirror
    this.#headChars = headChars
    this.#next = mirror.markRow(mirror.cursorRow)
    this.#screenTop = mirror.normal.baseY
    this.#above = mirror.markRow(this.#screenTop - 1)
  }

  /** Until its head is saved, every row must pass through the mirror. */
  get skippable(): Skippable {
    return this.#saved.length < this.#headChars && !this.#mirror.isAlternate ? 'overpaint' : 'lines'
  }

  follow(): void {
    const mirror = this.#mirror
    const { normal } = mirror
    if (this.skippable === 'lines') return
    if (!this.#next || this.#next.isDisposed) this.#beginAgain()
    this.#screenTop = normal.baseY
    // In whole blocks, so that where the head ends does not depend on how the output was split.
    const block = Math.min(Math.ceil(mirror.scrollback * SAVE_EVERY), MAX_SAVE_EVERY_ROWS)
    const first = this.#next?.line ?? normal.baseY
    let row = first
    for (; row + block <= normal.baseY && this.#saved.length < this.#headChars; row += block)
      this.#saved += readRows(normal, { row, col: 0 }, row + block - 1)
    if (row === first) return
    this.#next?.dispose()
    this.#next = mirror.markRow(row)
  }

  read(): string {
    const mirror = this.#mirror
    if (mirror.isAlternate) return readScreen(mirror)
    const gap = this.#saved && this.#next?.isDisposed ? `${OMISSION}\n` : ''
    const rest = readRows(mirror.normal, { row: Math.max(0, this.#next?.line ?? 0), col: 0 }, mirror.cursorRow)
    const text = (this.#saved + gap + rest).trimEnd()
    return this.#endsInPartialLineMarker() ? text.slice(0, -1).trimEnd() : text
  }

  dispose(): void {
    for (const marker of [this.#next, this.#above]) marker?.dispose()
  }

  /** The program cleared the screen, so its output now begins at the top, or at the very first row if that went too. */
  #beginAgain(): void {
    const mirror = this.#mirror
    const top = this.#above?.isDisposed || mirror.normal.baseY < this.#screenTop ? 0 : this.#screenTop
    this.#next = mirror.markRow(top)
    this.#above?.dispose()
    this.#above = mirror.markRow(top - 1)
  }

  /** zsh shows a missing last newline as an inverse % or #, before any hook can mark the end of the output. */
  #endsInPartialLineMarker(): boolean {
    const { normal, cursorRow, size } = this.#mirror
    if (normal.cursorX > 0 || cursorRow <= (this.#next?.line ?? -1)) return false
    const line = normal.getLine(cursorRow - 1)
    for (let col = size.cols - 1; col >= 0; col--) {
      const cell = line?.getCell(col)
      if (cell?.getChars().trim()) return cell.isInverse() !== 0 && ['%', '#'].includes(cell.getChars())
    }
    return false
  }
}
