const OPENING = '<think>'
const CLOSING = '</think>'

/** Takes a leading `<think>…</think>` out of streamed text, wherever the pieces split it. A later one is ordinary text. */
export class ThoughtFilter {
  #stage: 'start' | 'thought' | 'gap' | 'answer' = 'start'
  /** What may yet turn out to be a tag. */
  #held = ''
  /** The white space that the reply began with. Apart from the rest, so that it is not read again with every piece. */
  #indent = ''

  /** Returns what is now known to belong to the answer. */
  add(piece: string): string {
    const text = this.#held + piece
    this.#held = ''
    switch (this.#stage) {
      case 'start': {
        const rest = text.trimStart()
        this.#indent += text.slice(0, text.length - rest.length)
        if (rest.startsWith(OPENING)) return this.#moveOn('thought', rest)
        return OPENING.startsWith(rest) ? this.#hold(rest) : this.#indent + this.#moveOn('answer', rest)
      }
      case 'thought': {
        const end = text.indexOf(CLOSING)
        return end < 0 ? this.#hold(text.slice(-CLOSING.length)) : this.#moveOn('gap', text.slice(end + CLOSING.length))
      }
      case 'gap':
        return text.trim() ? this.#moveOn('answer', text.trimStart()) : ''
      case 'answer':
        return text
    }
  }

  /** At the end of the reply, what only began like a tag was text after all. */
  flush(): string {
    return this.#stage === 'start' ? this.#indent + this.#moveOn('answer', '') : ''
  }

  #moveOn(stage: 'thought' | 'gap' | 'answer', text: string): string {
    this.#stage = stage
    return this.add(text)
  }

  #hold(text: string): string {
    this.#held = text
    return ''
  }
}
