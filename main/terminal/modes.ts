import type { Terminal } from '@xterm/headless'

/** Private modes that a full-screen program relies on and the serialize add-on leaves out, with their defaults. */
const DEFAULTS = new Map([
  [25, true], // the cursor is shown
  [1006, false], // SGR mouse reports
  [1016, false], // SGR mouse reports in pixels
])

/** Watches for the terminal state that a serialised screen loses, so that a snapshot can restore it. */
export class UnserialisedModes {
  readonly #changed = new Map<number, boolean>()
  readonly #terminal: Terminal
  /** By buffer. One that covers the whole screen is left out. */
  readonly #scrollRegions = new Map<string, { top: number; bottom: number }>()
  #cursorStyle?: number

  constructor(terminal: Terminal) {
    this.#terminal = terminal
    const { parser, buffer } = terminal
    // Each handler returns false, so that xterm goes on to handle the sequence itself.
    const watch = (id: Parameters<typeof parser.registerCsiHandler>[0], see: (numbers: number[]) => void) =>
      parser.registerCsiHandler(id, (parameters) => {
        // xterm passes over sub-parameters in all of these.
        see(parameters.filter((each) => typeof each === 'number'))
        return false
      })
    watch({ prefix: '?', final: 'h' }, (modes) => this.#set(modes, true))
    watch({ prefix: '?', final: 'l' }, (modes) => this.#set(modes, false))
    watch({ intermediates: ' ', final: 'q' }, ([style]) => (this.#cursorStyle = style))
    watch({ intermediates: '!', final: 'p' }, () => this.#reset())
    watch({ final: 'r' }, ([top = 0, bottom = 0]) => {
      const region = { top: top || 1, bottom: Math.min(bottom || terminal.rows, terminal.rows) }
      if (region.top === 1 && region.bottom === terminal.rows) this.#scrollRegions.delete(buffer.active.type)
      else if (region.top < region.bottom) this.#scrollRegions.set(buffer.active.type, region)
    })
    parser.registerEscHandler({ final: 'c' }, () => {
      this.#reset()
      this.#scrollRegions.clear()
      return false
    })
    terminal.onResize(() => this.#scrollRegions.clear())
    buffer.onBufferChange(() => this.#scrollRegions.delete('alternate'))
  }

  get scrollRegion(): { top: number; bottom: number } | undefined {
    return this.#scrollRegions.get(this.#terminal.buffer.active.type)
  }

  /** Sequences that restore the state. They move the cursor. */
  serialise(): string {
    const modes = [...this.#changed].map(([mode, on]) => `\x1b[?${mode}${on ? 'h' : 'l'}`).join('')
    const style = this.#cursorStyle ? `\x1b[${this.#cursorStyle} q` : ''
    const region = this.scrollRegion ? `\x1b[${this.scrollRegion.top};${this.scrollRegion.bottom}r` : ''
    return modes + style + region
  }

  #set(modes: number[], on: boolean): void {
    for (const mode of modes) {
      if (DEFAULTS.get(mode) === on) this.#changed.delete(mode)
      else if (DEFAULTS.has(mode)) this.#changed.set(mode, on)
    }
  }

  #reset(): void {
    this.#changed.clear()
    this.#scrollRegions.delete(this.#terminal.buffer.active.type)
    this.#cursorStyle = undefined
  }
}
