import { penChangesIn } from './pen'

/**
 * Anything but text, tabs, line ends, colours, and erasing or moving within a row. Those alone change nothing but the rows
 * that they pass and the pen.
 */
const LASTING = /[\x00-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f-\x9f]|\x1b(?!\[[\d;:]*[mKG])/
/** A later colour of this form undoes an earlier one, whatever their values. */
const ONE_COLOUR = /^(\x1b\[[34]8;)(?:5;\d+|2;\d+;\d+;\d+)m$/

/** Whether the text leaves nothing behind but its pen, once its rows have left the scrollback. */
export function isFleeting(text: string): boolean {
  return !LASTING.test(text)
}

/** Fleeting text that waits to be parsed, in pieces that are cut between escape sequences. */
export class HeldLines {
  #pieces: { text: string; lines: number }[] = []
  /** What the skipped text did to the pen, oldest first, by the kind of change. */
  readonly #pen = new Map<string, string>()
  #lines = 0
  #chars = 0

  get chars(): number {
    return this.#chars
  }

  get penChanges(): number {
    return this.#pen.size
  }

  /** Returns how many lines it adds. Only CR LF counts, since after LF alone the column depends on what came before. */
  push(text: string): number {
    let lines = 0
    for (let at = -1; (at = text.indexOf('\n', at + 1)) >= 0;) if (text.charCodeAt(at - 1) === 0x0d) lines++
    this.#pieces.push({ text, lines })
    this.#lines += lines
    this.#chars += text.length
    return lines
  }

  /** Drops the oldest text, as long as `kept` lines follow it. */
  skipAllBut(kept: number): void {
    for (let first; (first = this.#pieces[0]) && this.#lines - first.lines >= kept;) this.#notePen(this.#shift())
  }

  /** Removes the oldest text, up to the piece that brings it to `lines`. It begins with the pen that it would have had. */
  take(lines = Infinity): string[] {
    const taken = [[...this.#pen.values()].join('')]
    this.#pen.clear()
    for (const until = this.#lines - lines; this.#pieces.length > 0 && this.#lines > until;) taken.push(this.#shift())
    return taken
  }

  #shift(): string {
    const { text = '', lines = 0 } = this.#pieces.shift() ?? {}
    this.#lines -= lines
    this.#chars -= text.length
    return text
  }

  /** A change only ever sets attributes, so of two alike the later is enough. */
  #notePen(text: string): void {
    const { isReset, changes } = penChangesIn(text)
    if (isReset) this.#pen.clear()
    for (const change of changes) {
      const kind = ONE_COLOUR.exec(change)?.[1] ?? change
      this.#pen.delete(kind)
      this.#pen.set(kind, change)
    }
  }
}
