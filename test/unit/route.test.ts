import { expect, test } from 'vitest'
import { codeBlocks, commandIn, lastCodeForThePrompt } from '../../main/chat/code-blocks'
import { route } from '../../main/chat/route'
import { bracketed, splitAtEnter } from '../../main/terminal/keys'

const isCommand = (word) => ['Rscript', 'Xvfb', 'G', '?ok', 'Scripts/build'].includes(word)

const LINES = {
  ask: [
    'Why did that fail?',
    "What's wrong",
    'Is 3 > 2?',
    'Éteins ça',
    'Почему ошибка',
    '?why',
    '？为什么',
    '؟لماذا',
    '¿por qué?',
    'Rscripts are slow',
    'I/O error?',
    'HTTP/2 is > HTTP/1?',
    'C/C++ which is better?',
    'Explain this:\ntouch oops',
    'Why does main() fail',
  ],
  goal: ['!fix the tests', '!почини все тесты', '!git status'],
  'auto-goal': ['!!fix the tests'],
  command: ['@list big files', '@ 列出文件'],
  shell: [
    ...['', 'ls', ' Why', '为什么失败了', 'FOO=1 make', 'CFLAGS+=-g', 'A[1]=x', 'FOO=1\necho $FOO', 'Foo() { :; }'],
    ...[
      'Rscript a.R',
      'Xvfb :9',
      'G',
      'G|wc',
      'G>out',
      '?ok',
      'Documents/run.sh',
      'Scripts/build all of it',
      '@',
      '@(a|b)',
    ],
    ...[
      '!!',
      '!! | less',
      '!$',
      '!42',
      '!git',
      '!git | less',
      '! grep -q x f',
      '!-2 foo',
      '!!:p now',
      'sudo !!',
      '!fix',
    ],
  ],
}

test.for(Object.entries(LINES).flatMap(([to, lines]) => lines.map((line) => [line, to])))(
  '%j goes to: %s',
  ([line, to]) => {
    expect(route(line, isCommand)).toBe(to)
  },
)

test('an Enter inside a paste or after Escape is no Enter', () => {
  const paste = bracketed('a\nb')
  expect(splitAtEnter(`x${paste}\ry\x1b\rz\n`)).toEqual([`x${paste}`, '\r', 'y\x1b\rz', '\n'])
})

test.for([
  ['Use this:\r\n```sh\r\n$ ls -S\r\n```\r\nor\n```\nls\n```', 'ls -S'],
  ['`ls -S`', 'ls -S'],
  ['ls -S\n', 'ls -S'],
  ['Rscript a.R', 'Rscript a.R'],
  ['No command does that.', undefined],
  ['没有这样的命令', undefined],
  ['```sh\nrm -rf /tmp/cut-of', undefined],
])('the command in %j is %j', ([reply, command]) => {
  expect(commandIn(reply, isCommand)).toBe(command)
})

test('a code block in a list loses the list’s indent', () => {
  expect(codeBlocks('1. Run\n   ```\n   if x\n     y\n   ```')).toEqual(['if x\n  y'])
})

test('the block for the command line is the last that is neither data nor output', () => {
  expect(lastCodeForThePrompt('```sh\nls\n```\n```\npwd\n```\n``` JSON\n{}\n```')).toBe('pwd')
  expect(lastCodeForThePrompt('```text\nok\n```')).toBeUndefined()
})
