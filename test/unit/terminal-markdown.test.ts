import { stripVTControlCharacters } from 'node:util'
import fc from 'fast-check'
import stringWidth from 'string-width'
import { expect, test } from 'vitest'
import { TerminalMarkdown } from '../../main/chat/terminal-markdown'

function draw(pieces, width) {
  const markdown = new TerminalMarkdown(() => width)
  return [...pieces.flatMap((piece) => markdown.add(piece)), ...markdown.end()]
}
const plain = (lines) => lines.map(({ text }) => stripVTControlCharacters(text))

const ANSWER = [
  '## The cause',
  'The **glob** `**/*.ts` and **/*.js match 2 ** 3 files.',
  '- a first item that is long enough to wrap',
  '10. 这是一个没有空格的很长的句子需要换行🐠',
  '   ```python',
  '   def f():',
  '   \treturn "x"',
  '   ```',
  'Done',
].join('\r\n')

test('Markdown becomes wrapped rows, with hanging indents and the code kept whole', () => {
  const lines = draw([ANSWER], 28)
  expect(plain(lines)).toEqual([
    'The cause',
    'The glob **/*.ts and',
    '**/*.js match 2 ** 3 files.',
    '• a first item that is long',
    '  enough to wrap',
    '10. 这是一个没有空格的很长',
    '    的句子需要换行🐠',
    'def f():',
    '    return "x"',
    'Done',
  ])
  expect(lines[1].text).toBe('The \x1b[1mglob\x1b[0m \x1b[34m**/*.ts\x1b[0m and')
  expect(lines[8]).toEqual({ text: '    \x1b[35mreturn\x1b[0m \x1b[32m"x"\x1b[0m', code: 'def f():\n\treturn "x"' })
})

test('however the stream is cut, the rows are the same and fit the width', () => {
  const property = fc.property(
    fc.uniqueArray(fc.nat(ANSWER.length), { size: 'large' }),
    fc.integer({ min: 16, max: 60 }),
    (cuts, width) => {
      const edges = [0, ...cuts.sort((a, b) => a - b), ANSWER.length]
      const lines = draw(
        edges.slice(1).map((end, index) => ANSWER.slice(edges[index], end)),
        width,
      )
      expect(lines).toEqual(draw([ANSWER], width))
      expect(Math.max(...plain(lines).map((row) => stringWidth(row)))).toBeLessThan(width)
    },
  )
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test('code that was cut off is shown, and not offered', () => {
  expect(draw(['```text\nrm -rf ./build'], 40)).toEqual([{ text: 'rm -rf ./build' }])
  expect(draw(['```sh\nrm -rf ./'], 40).map(({ code }) => code)).toEqual([undefined])
})

test('bold text may begin with a sign', () => {
  expect(plain(draw(['Use **--force** on **$HOME** or **.env**'], 80))).toEqual(['Use --force on $HOME or .env'])
})
