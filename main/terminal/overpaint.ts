import type { Size } from '../../preload/contract/pane'
import { Cover } from './cover'
import { penChangesIn } from './pen'

/** Anything that sets a mode or asks a question, so that what follows may mean something else or must not wait. */
const NOT_PAINT =
  /[\x00-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f-\x9f]|\x1b(?!\[(?:[\d;:]*[mHJKGA-DX]|\?(?:25|2026)[hl])|\(B)/
const PLACE = /\x1b\[\d*(?:;\d*)?H/g
const TO_ASCII = '\x1b(B'

/** Whether the text only draws, as a full-screen program does. */
export function isPaint(text: string): boolean {
  return !NOT_PAINT.test(text)
}

/**
 * Leaves out what the rest of the text paints over. The text must be paint, for a screen with no scroll region that is not in
 * insert mode. It is cut into strokes, each of which begins by placing the cursor, and so needs only the pen of those before.
 */
export function withoutOverpaint(text: string, size: Size): string {
  const cover = new Cover(text, size)
  const starts: number[] = []
  for (PLACE.lastIndex = 0; PLACE.test(text);) starts.push(text.lastIndexOf('\x1b', PLACE.lastIndex - 1))
  // Paint can choose no other character set, so only the first such choice has an effect.
  const firstChoice = text.indexOf(TO_ASCII)
  const kept: string[] = []
  let end = text.length
  let hiddenEnd = end
  const keep = (start: number) => {
    kept.push(penChangesIn(text.slice(end, hiddenEnd)).changes.join(''), text.slice(start, end))
    hiddenEnd = start
  }

  for (const start of starts.reverse()) {
    // The last leaves the cursor in its place.
    if (cover.add(start, end) || end === text.length || (firstChoice >= start && firstChoice < end)) keep(start)
    end = start
  }
  keep(0)
  return kept.reverse().join('')
}
