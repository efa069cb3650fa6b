import { lastEscapeIn } from '../base/text'
import { dialectOf, type Dialect } from './dialect'
import type { Vocabulary } from './vocabulary'

/** What a guest says of itself before its first prompt. `connection` is its SSH_CONNECTION. */
export type Hello = Record<'user' | 'uid' | 'host' | 'system' | 'home' | 'connection' | 'proof', string> & {
  isInTmux: boolean
  isInContainer: boolean
}

/** What the hooks in assets/shell report, each as `ESC ] 7437 ; nonce ; kind ; field… BEL`. `guest` is a guest's nonce. */
export type Mark = Report & { guest?: string }

type Report =
  /** A prompt is about to be drawn. */
  | { kind: 'prompt'; jobs: number; cwd: string; dialect?: Dialect; pid?: number; isEditorOff?: boolean }
  /** What the shell can run that might be taken for a question. */
  | ({ kind: 'names' } & Vocabulary)
  /** The prompt has been drawn, and the cursor is where input begins. Repeats with every redraw. */
  | { kind: 'input' }
  | { kind: 'continuation' }
  /** `text` is empty when bash kept the command out of its history. */
  | { kind: 'start'; text: string }
  /** Also sent, with a stale status, when nothing ran. */
  | { kind: 'end'; exitCode: number }
  /** What the line editor held when we asked for it. `keymap` is emacs, vi-insert or vi-command. */
  | { kind: 'line'; cursor: number; text: string; keymap: string }
  | { kind: 'unsupported'; obstacle: string }
  /** The running command is starting a shell that will have hooks. */
  | { kind: 'nest' }
  /** The rest come from guests alone. */
  | ({ kind: 'hello' } & Hello)
  /** It is reading the terminal, for its letters. */
  | { kind: 'fetch' }
  | { kind: 'exit'; exitCode: number; pid?: number }
  /** What tmux holds of the command that is about to start, prompt and all, and of the one that is about to end. */
  | { kind: 'heading'; text: string }
  | { kind: 'output'; text: string; isWhole: boolean }

const OPENING = '\x1b]7437;'
const BEL = '\x07'
const ESCAPES: Record<string, string> = { '\\': '\\', s: ';', n: '\n', r: '\r', t: '\t', a: BEL, e: '\x1b' }

/** A longer mark is taken to have lost its end, so that the screen cannot be held up by it. */
const MAX_MARK_CHARS = 1_000_000
const MAX_HELD_ESCAPE_CHARS = 4096

/** An escape sequence that has begun and not ended: bare, CSI, or a string such as OSC. */
const UNFINISHED_ESCAPE = /^\x1b(?:[ -/]*|\[[ -?]*|[\]P][^\x07\x18\x1a\x9c]*)$/

/**
 * Splits a shell's output into text and marks. Only marks with a nonce of ours count, so output cannot forge one.
 * Text is cut between escape sequences, never inside one, so that a mark is found wherever a chunk ends.
 */
export class MarkScanner {
  readonly #nonce: string
  readonly #nonces: string[]
  #held = ''

  constructor(nonce: string) {
    this.#nonce = nonce
    this.#nonces = [nonce]
  }

  admit(guestNonce: string): void {
    this.#nonces.push(guestNonce)
  }

  scan(chunk: string): (string | Mark)[] {
    const parts: (string | Mark | undefined)[] = []
    let rest = this.#held + chunk
    for (let found; (found = this.#findOpening(rest));) {
      const { start, nonce } = found
      parts.push(rest.slice(0, start))
      const body = start + `${OPENING}${nonce};`.length
      const end = rest.indexOf(BEL, body)
      // Ctrl-C discards pending output, so a mark can lose its end. Fields never hold ESC, so the next one gives it away.
      const nextEscape = rest.indexOf('\x1b', body)
      if (nextEscape >= 0 && (end < 0 || nextEscape < end)) rest = rest.slice(nextEscape)
      else if (end >= 0) {
        const report = parseMark(rest.slice(body, end))
        parts.push(report && nonce !== this.#nonce ? { ...report, guest: nonce } : report)
        rest = rest.slice(end + 1)
      } else if (rest.length - body > MAX_MARK_CHARS) rest = ''
      else return this.#finish(parts, rest.slice(start))
    }
    const lastEscape = lastEscapeIn(rest)
    const unfinished =
      lastEscape >= 0 &&
      rest.length - lastEscape <= MAX_HELD_ESCAPE_CHARS &&
      UNFINISHED_ESCAPE.test(rest.slice(lastEscape))
    const cut = unfinished ? lastEscape : rest.length
    return this.#finish([...parts, rest.slice(0, cut)], rest.slice(cut))
  }

  #findOpening(text: string): { start: number; nonce: string } | undefined {
    for (let start = -1; (start = text.indexOf(OPENING, start + 1)) >= 0;) {
      const nonce = this.#nonces.find((each) => text.startsWith(`${each};`, start + OPENING.length))
      if (nonce !== undefined) return { start, nonce }
    }
    return undefined
  }

  #finish(parts: (string | Mark | undefined)[], held: string): (string | Mark)[] {
    this.#held = held
    return parts.filter((part): part is string | Mark => part !== undefined && part !== '')
  }
}

function parseMark(body: string): Report | undefined {
  const [kind, first = '', second = '', third = '', fourth = '', fifth] = body
    .split(';')
    .map((field) => field.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole))
  const number = Number.parseInt(first, 10) || 0
  switch (kind) {
    case 'prompt':
      return {
        kind,
        jobs: number,
        cwd: second,
        dialect: dialectOf(third),
        pid: processId(fourth),
        isEditorOff: fifth === 'off',
      }
    case 'names':
      return { kind, searchPath: first, names: second.split(/\s+/).filter(Boolean), historyFile: third }
    case 'start':
      return { kind, text: first }
    case 'end':
      return { kind, exitCode: number }
    case 'line':
      return { kind, cursor: number, text: second, keymap: third }
    case 'hello':
      return { kind, ...parseHello(decode(first)) }
    case 'exit':
      return { kind, exitCode: number, pid: processId(second) }
    case 'heading':
      return { kind, text: decode(first) }
    case 'output':
      return { kind, isWhole: first === 'whole', text: decode(second) }
    case 'nest':
    case 'fetch':
    case 'input':
    case 'continuation':
      return { kind }
    case 'unsupported':
      return { kind, obstacle: first }
    default:
      return undefined
  }
}

function parseHello(text: string): Hello {
  const [user = '', uid = '', host = '', system = '', home = '', connection = '', proof = '', client, container] =
    text.split('\n')
  return {
    user,
    uid,
    host,
    system,
    home,
    connection,
    proof,
    isInTmux: Boolean(client),
    isInContainer: Boolean(container),
  }
}

/** A signal to any lower number would go to init, or to many processes. */
function processId(field: string): number | undefined {
  return /^\d+$/.test(field) && Number(field) > 1 ? Number(field) : undefined
}

function decode(base64: string): string {
  return Buffer.from(base64, 'base64').toString()
}
