import type { Command, Size } from './pane'

/** Main's mirror and every view must agree on these, or their screens drift apart. */
export const SCREEN_OPTIONS = { scrollback: 10_000, allowProposedApi: true } as const

/** Ghost text, drawn from the cursor on. */
export interface Ghost {
  text: string
  /** Each character as the terminal would hold it, and how many columns it would take. Absent if each takes one. */
  cells?: [text: string, width: number][]
  /** Free cells up to a right-hand prompt. Absent when the text may wrap onto further rows. */
  room?: number
}

/** The keys that take ghost text: Right, End, Ctrl-E and Ctrl-F all of it, Alt-Right or Alt-F a word, and Tab where it is not the shell's. */
export function ghostKeyOf(key: string): 'line' | 'word' | 'tab' | undefined {
  if (/^(\x1b[[O][CF]|[\x05\x06])$/.test(key)) return 'line'
  if (key === '\x1b[1;3C' || key === '\x1bf') return 'word'
  return key === '\t' ? 'tab' : undefined
}

/** Where Enter sends the command line. `report` is Help, Status or History, and `reply` answers the agent's question. */
export type Destination = 'shell' | 'ask' | 'command' | 'goal' | 'auto-goal' | 'steer' | 'reply' | 'report'

/** The command line's destination, and the cells that it covers. */
export interface LineLabel {
  destination: Destination
  spans: { rowsDown: number; col: number; width: number }[]
}

export interface Pixels {
  width: number
  height: number
}

/** A picture at the cursor. The text that follows it moves the cursor to the last of its rows. */
export interface InlineImage {
  sequence: string
  rows: number
  /** In pixels, of an image that is not scaled to its rows. */
  fixedHeight?: number
}

/** What a program has reported with OSC 9;4. */
export interface Progress {
  state: 'normal' | 'error' | 'paused' | 'indeterminate'
  percent: number
}

/** One step in a pane's output. A view applies them strictly in order, so "the cursor" means the same on both sides. */
export type StreamItem =
  /** Forget everything: a snapshot follows. */
  | { kind: 'reset'; size: Size }
  | { kind: 'resize'; size: Size }
  | { kind: 'scrollback'; rows: number }
  | { kind: 'text'; text: string }
  | { kind: 'image'; image: InlineImage }
  | { kind: 'progress'; progress: Progress | null }
  /** A command's first or last row is `rowsDown` rows below the cursor, usually a negative number. */
  | { kind: 'edge'; edge: 'first' | 'last'; rowsDown: number; command: Command }
  /** A code block of an answer in the terminal ends on this row. */
  | { kind: 'snippet'; rowsDown: number; code: string }
  | { kind: 'ghost'; ghost: Ghost | null }
  | { kind: 'label'; label: LineLabel | null }

/**
 * A `full` view can control a pane, and then answers its program's queries. A `plain` one can control it, but leaves the
 * answers to main. A `passive` one only watches.
 */
export const VIEW_ROLES = ['full', 'plain', 'passive'] as const
export type ViewRole = (typeof VIEW_ROLES)[number]

export interface StreamBatch {
  /** Tells this attachment's batches from those of an earlier one. */
  attachment: string
  items: StreamItem[]
  /** How much this attachment has been sent so far. The view acknowledges this number once it has parsed the batch. */
  offset: number
}
