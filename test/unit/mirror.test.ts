import { expect, test } from 'vitest'
import { Mirror } from '../../main/terminal/mirror'
import { contentsOf } from '../support/view'

const SIZE = { cols: 20, rows: 6 }

function mirrorOf(...texts) {
  const mirror = new Mirror(SIZE)
  for (const text of texts) mirror.write(text)
  return mirror
}

function restored(mirror) {
  const { normal, rest } = mirror.serialise()
  return mirrorOf(normal, rest)
}

test('a write is parsed before it returns, which everything around the mirror relies on', () => {
  expect(contentsOf(mirrorOf('one', 'x'.repeat(500_000), '\x1bctwo')).text).toBe('two')
})

test.for([
  ['a scroll region', 'top\x1b[6;1Hbottom\x1b[2;4r\x1b[4;1H', 'a\r\nb\r\nc\r\nd'],
  ['a scroll region with its own origin', '\x1b[2;4r\x1b[?6h\x1b[2;3H', 'a\x1b[Hb'],
  ['a cursor that waits to wrap', 'x'.repeat(20), 'y'],
  ['a cursor above a full last row', `\x1b[6;1H${'x'.repeat(20)}\x1b[2;5H`, 'y'],
  ['an empty row that wraps', `${'x'.repeat(25)}\x1b[H\x1b[20X`, ''],
  ['a saved cursor', `${'\n'.repeat(9)}a\x1b7\x1b[H`, '\x1b8b'],
  ['a saved character set', '\x1b(0\x1b7\x1b(B', 'q\x1b8qq'],
  ['line drawing', '\x1b(0lq', 'qk'],
  ['the screen under a full-screen program', 'under\r\n\x1b[?1049h\x1b[44mover', '\x1b[?1049lback'],
])('a snapshot keeps %s', ([, before, after]) => {
  const original = mirrorOf(before)
  const copy = restored(original)
  for (const mirror of [original, copy]) mirror.write(after)
  expect(contentsOf(copy)).toEqual(contentsOf(original))
})

test('a snapshot keeps the modes that programs ask about', () => {
  const copy = restored(mirrorOf('\x1b[?25l\x1b[?1002;1006;2004h'))
  const replies = []
  copy.onReply((reply) => replies.push(reply))
  copy.write('\x1b[?25$p\x1b[?1002$p\x1b[?1006$p\x1b[?2004$p')
  expect(replies).toEqual(['\x1b[?25;2$y', '\x1b[?1002;1$y', '\x1b[?1006;1$y', '\x1b[?2004;1$y'])
})

test.for(['', '\x1b[?1049h', '\x1bc'])('a reset after %j ends the marks of the rows that it erases', (before) => {
  const mirror = mirrorOf('\x1bcone\r\n')
  const marker = mirror.markRow(0)
  mirror.write('\x1b[?1049h\x1b[?1049l')
  expect(marker.isDisposed).toBe(false)
  mirror.write(`${before}\x1bc`)
  expect(marker.isDisposed).toBe(true)
})

test('a repeat is ignored if its copies would be longer than the limit', () => {
  const heavy = `e${'\u0301'.repeat(1000)}`
  expect(contentsOf(mirrorOf(`${heavy}\x1b[10b`)).text).toBe(heavy)
  expect(contentsOf(mirrorOf('e\u0301\x1b[2b日\x1b[b')).text).toBe(`${'e\u0301'.repeat(3)}日日`)
})
