import { Failure } from '../../base/failure'
import { ReplyTooLong } from '../model'

/** A passage that comes this often in a row, over at least this length, will not end by itself. */
const LOOP = { repeats: 4, chars: 1000 }
/** Enough of the end to tell where it last stood. */
const TAIL_CHARS = 64
/** Damaged weights give tokens that have no text. */
const MAX_EMPTY_PIECES = 64

/** Watches a reply that a small model might otherwise write for minutes. */
export class RunawayWatch {
  #emptyPieces = 0
  text = ''

  /** Returns the reason to stop, if this piece gives one. */
  add(piece: string): Failure | undefined {
    this.text += piece
    this.#emptyPieces = piece ? 0 : this.#emptyPieces + 1
    if (this.#emptyPieces > MAX_EMPTY_PIECES)
      return new Failure(
        'The model writes no text, so its file is probably damaged. Download it again, or choose another.',
      )
    if (!isLooping(this.text)) return undefined
    return new ReplyTooLong(
      'The model began to repeat itself, so it was stopped. Ask in other words, or choose a larger one.',
    )
  }
}

function isLooping(text: string): boolean {
  if (text.length < LOOP.chars) return false
  const tailAt = text.length - TAIL_CHARS
  const period = tailAt - text.lastIndexOf(text.slice(tailAt), tailAt - 1)
  const loop = text.slice(-Math.max(LOOP.chars, LOOP.repeats * period))
  return loop.length >= LOOP.repeats * period && loop.startsWith(loop.slice(period))
}
