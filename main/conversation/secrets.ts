import { log } from '../base/log'
import { redact, restore } from '../redaction/redaction'

/** Takes the secrets out of a text. The same function always gives the same results, so they can be kept. */
export type Hide = (text: string) => string

const keep: Hide = (text) => text

/** Redaction as the user has it set, with their own API keys hidden whatever those look like. */
export class Secrets {
  readonly #isOn: () => boolean
  #known: string[] = []
  #hide: Hide = (text) => redact(text)

  constructor(isOn: () => boolean) {
    this.#isOn = isOn
  }

  add(key: string | undefined): void {
    if (!key || this.#known.includes(key)) return
    log.hide(key)
    const known = (this.#known = [...this.#known, key])
    this.#hide = (text) => redact(text, known)
  }

  hider(): Hide {
    return this.#isOn() ? this.#hide : keep
  }

  /** Puts back the secrets of `source` for which `text` has placeholders. */
  restore(text: string, source: string): string {
    return restore(text, source, this.#known)
  }
}
