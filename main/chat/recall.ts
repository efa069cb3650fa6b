const UP = /^\x1b[[O]A$/
const DOWN = /^\x1b[[O]B$/
const MAX_LINES = 500

/**
 * Brings back what was asked at the prompt. It is kept out of the shell's history, where `!!` or another terminal would
 * hand it to the parser after all.
 */
export class Recall {
  readonly #askedElsewhere: () => string[]
  /** Oldest first. */
  #lines: string[] = []
  #sinceLastCommand = 0
  /** Newest first, after what the line held at the start. */
  #browsing?: { lines: string[]; index: number }

  constructor(askedElsewhere: () => string[]) {
    this.#askedElsewhere = askedElsewhere
  }

  remember(line: string): void {
    const recent = this.#lines.slice(Math.max(0, this.#lines.length - this.#sinceLastCommand))
    if (!recent.includes(line)) this.#sinceLastCommand++
    this.#lines = [...this.#lines.filter((other) => other !== line), line].slice(-MAX_LINES)
    this.#browsing = undefined
  }

  /** A command has run, and is what Up should bring back first. */
  noteCommand(): void {
    this.#sinceLastCommand = 0
  }

  /**
   * What a key should put on the command line, if it is one that recalls. `readStart` gives the line as it stands, if that is
   * empty or the start of a question. `passesOn` means that the shell's own history goes on from here.
   */
  step(keys: string, readStart: () => string | undefined): { text: string; passesOn: boolean } | undefined {
    const move = UP.test(keys) ? 1 : DOWN.test(keys) ? -1 : 0
    if (move === 0) this.#browsing = undefined
    else if (move > 0) this.#browsing ??= this.#begin(readStart())
    if (!this.#browsing) return undefined
    const { lines, index } = this.#browsing
    const text = lines[index + move]
    const passesOn = text === undefined && lines[0] === ''
    this.#browsing = passesOn || index + move === 0 ? undefined : { lines, index: text ? index + move : index }
    return { text: passesOn ? '' : (text ?? lines[index] ?? ''), passesOn }
  }

  #begin(start: string | undefined) {
    if (start === undefined) return undefined
    const newestFirst = [...this.#lines].reverse()
    const matches = start
      ? [...new Set([...newestFirst, ...[...this.#askedElsewhere()].reverse()])].filter(
          (line) => start === '?' || (line.startsWith(start) && line !== start),
        )
      : newestFirst.slice(0, this.#sinceLastCommand)
    return matches.length > 0 ? { lines: [start, ...matches], index: 0 } : undefined
  }
}
