import { StringDecoder } from 'node:string_decoder'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { MarkScanner } from '../../main/shell/marks'

const mark = (body) => `\x1b]7437;nonce;${body}\x07`

/** Feeds the chunks as a PTY would, and joins neighbouring text so that only the meaning is compared. */
function scan(chunks) {
  const [scanner, decoder] = [new MarkScanner('nonce'), new StringDecoder('utf8')]
  const parts = []
  for (const part of chunks.flatMap((chunk) => scanner.scan(decoder.write(Buffer.from(chunk))))) {
    if (typeof part === 'string' && typeof parts.at(-1) === 'string') parts[parts.length - 1] += part
    else parts.push(part)
  }
  return parts
}

const SESSION = `${mark('prompt;2;/家/a\\sb')}$ ${mark('input')}echo 日本語\r\n${mark('start;a\\nb\\\\n')}\x1b[31m🐠\x1b]0;t\x07${mark('end;7')}`
const MEANING = [
  { kind: 'prompt', jobs: 2, cwd: '/家/a;b', isEditorOff: false },
  '$ ',
  { kind: 'input' },
  'echo 日本語\r\n',
  { kind: 'start', text: 'a\nb\\n' },
  '\x1b[31m🐠\x1b]0;t\x07',
  { kind: 'end', exitCode: 7 },
]

test('marks and CJK text one byte at a time mean what they mean in one chunk', () => {
  expect(scan([SESSION])).toEqual(MEANING)
  expect(scan([...Buffer.from(SESSION)].map((byte) => [byte]))).toEqual(MEANING)
})

test('no way of cutting the stream changes its meaning', () => {
  const bytes = Buffer.from(SESSION)
  const property = fc.property(fc.array(fc.nat(bytes.length)), (cuts) => {
    const edges = [0, ...cuts.sort((a, b) => a - b), bytes.length]
    expect(scan(edges.slice(1).map((end, index) => bytes.subarray(edges[index], end)))).toEqual(MEANING)
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test('text is never cut inside an escape sequence', () => {
  const scanner = new MarkScanner('nonce')
  expect(['a\x1b[3', '1', 'mb'].map((chunk) => scanner.scan(chunk))).toEqual([['a'], [], ['\x1b[31mb']])
})

test('a mark with another nonce is only text', () => {
  expect(scan(['\x1b]7437;other;end;0\x07'])).toEqual(['\x1b]7437;other;end;0\x07'])
})

test('a mark that lost its end does not swallow the next one', () => {
  expect(scan(['\x1b]7437;nonce;start;sle', mark('end;130')])).toEqual([{ kind: 'end', exitCode: 130 }])
})

test('an escape sequence that never ends does not hold the output back', () => {
  const endless = `\x1b]0;${'x'.repeat(5000)}`
  expect(scan([endless])).toEqual([endless])
})
