import type { Terminal } from '@xterm/xterm'

/** The code of a key that an input method takes for itself. */
const INPUT_METHOD_KEY = 229

/**
 * xterm reads an input method's text from its textarea in a timer, and a busy page handles keys before timers. A key
 * that overtakes the timer makes xterm send a stale range in its place, so the text is sent here, ahead of that key.
 */
export function sendComposedTextFirst(terminal: Terminal, signal: AbortSignal): void {
  const { element, textarea } = terminal
  if (!element || !textarea) return
  let start = 0
  /** Where the text that waits for xterm's timer begins. */
  let unsent: number | undefined
  let timer: number | undefined

  const awaitSending = () => {
    unsent ??= start
    clearTimeout(timer)
    timer = window.setTimeout(() => (unsent = undefined))
  }
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- xterm tells an input method's keys by this code
  const sendBefore = ({ isComposing, keyCode }: KeyboardEvent) => {
    if (unsent === undefined || isComposing || keyCode === INPUT_METHOD_KEY) return
    const sent = textarea.value.slice(0, unsent)
    const text = textarea.value.slice(unsent)
    unsent = undefined
    // The textarea is empty while xterm reads its stale range, and then as before, or xterm would see a deletion.
    textarea.value = ''
    textarea.addEventListener('keydown', () => (textarea.value = sent), { signal, capture: true, once: true })
    if (text) terminal.input(text)
  }

  textarea.addEventListener('compositionstart', () => (start = textarea.value.length), { signal })
  textarea.addEventListener('compositionend', awaitSending, { signal })
  element.addEventListener('keydown', sendBefore, { signal, capture: true })
  terminal.onData((data) => {
    if (unsent !== undefined && textarea.value.startsWith(data, unsent)) unsent += data.length
  })
}
