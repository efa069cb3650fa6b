// Every parser of ours that reads what a program, a file, a server or a model wrote, with the pieces of its language.
import { ZodError } from 'zod'
import { redact } from '../../main/redaction/redaction'
import { stripControls } from '../../main/base/text'
import { codeBlocks } from '../../main/chat/code-blocks'
import { TerminalMarkdown } from '../../main/chat/terminal-markdown'
import { ChatAccumulator } from '../../main/llm/chat-accumulator'
import { ResponsesAccumulator } from '../../main/llm/responses-accumulator'
import { ServerError } from '../../main/llm/server-error'
import { BrokenStream, readEvents } from '../../main/llm/server-events'
import { parseTextCall } from '../../main/llm/text-calls'
import { ThoughtFilter } from '../../main/llm/thought-filter'
import { judgeCommand } from '../../main/policy/judge-command'
import { parseHistory } from '../../main/shell/history-files'
import { MarkScanner } from '../../main/shell/marks'
import { HeldLines, isFleeting } from '../../main/terminal/held-lines'
import { ImageScanner } from '../../main/terminal/image-scanner'
import { leavesLineUnfinished, splitAtEnter } from '../../main/terminal/keys'
import { SequenceJoiner } from '../../main/terminal/sequence-joiner'

const ANYWHERE = ['a', ' ', '\n', '\r', '\t', '\\', '\0', '1', 'é', '\ud83d']
const ESCAPES = [
  '\x1b',
  '\x1b[',
  '\x1b]',
  '\x1bP',
  '\x1b\\',
  '\x07',
  '\x9b',
  '\x9d',
  ';',
  'm',
  'q',
  '\x1b[1m',
  '\x1b]1337;File=',
]
const SHELL = [
  ...'"\'`;|&<>(){}$*#',
  '$(',
  '<<E\n',
  'ls ',
  'rm -rf ',
  'sudo ',
  'sh -c ',
  'cd ',
  'git ',
  '../',
  '-a ',
  'x=1 ',
]
const HISTORY = ['#17\n', ': 17:0;', '- cmd: ', '  paths:\n', '    - ', '\\\n', '\x83', 'if ', ...SHELL.slice(0, 14)]
const MARKDOWN = ['```', '```sh\n', '~~~', '`', '**', '*', '# ', '- ', '1. ', '語']
const event = (value) => `data: ${JSON.stringify(value)}\n\n`
const EVENTS = ['data:', 'event: error\n', '\n\n', ':', '[DONE]', '{', '}', 'null', '[]', event({ error: {} })]

const inChunks = (text, size = 1024) =>
  Array.from({ length: Math.ceil(text.length / size) }, (_, n) => text.substr(n * size, size))
const streamed = (create) => (text) => inChunks(text).forEach(create())

const history = (dialect) => ({
  pieces: HISTORY,
  read: (text) => [...parseHistory(dialect, Buffer.from(text, 'latin1'))],
})

function policy(dialect, level) {
  const situation = {
    level,
    dialect,
    cwd: '/h/p',
    project: '/h/p',
    home: '/h',
    rules: { allow: ['npm *'], deny: ['git push *'] },
  }
  return { pieces: SHELL, read: (text) => judgeCommand(text, { ...situation, realPath: (path) => path }) }
}

/** What these throw for a stream that makes no sense is turned into a message by their caller. */
function stream(Accumulator, events) {
  async function read(text) {
    const accumulator = new Accumulator('source')
    try {
      const body = inChunks(text).map((chunk) => Buffer.from(chunk))
      for await (const each of readEvents({ body }, () => undefined)) accumulator.add(each)
      accumulator.reply()
    } catch (error) {
      if (![SyntaxError, ZodError, ServerError, BrokenStream].some((kind) => error instanceof kind)) throw error
    }
  }
  return { pieces: [...EVENTS, ...events.map(event)], read }
}

const chat = (delta, more) => ({ choices: [{ delta, ...more }] })
const ITEM = { type: 'function_call', call_id: 'c', name: 'n', arguments: '{' }

const OWN = {
  marks: {
    pieces: [...ESCAPES, '\x1b]7437;', '\x1b]7437;n;', 'end;', 'hello;', 'names;'],
    read: streamed(
      (scanner = new MarkScanner('n')) =>
        (chunk) =>
          scanner.scan(chunk),
    ),
  },
  pictures: {
    pieces: ESCAPES,
    read: streamed(
      (scanner = new ImageScanner()) =>
        (chunk) =>
          scanner.scan(chunk),
    ),
  },
  sequences: {
    pieces: ESCAPES,
    read: streamed(
      (joiner = new SequenceJoiner()) =>
        (chunk) =>
          joiner.join(chunk),
    ),
  },
  floods: {
    pieces: [...ESCAPES, '\r\n', '\x1b[0m'],
    read: streamed(
      (held = new HeldLines()) =>
        (chunk) =>
          isFleeting(chunk) && held.push(chunk) && held.skipAllBut(100),
    ),
  },
  keys: {
    pieces: [...ESCAPES, '\x1b[200~', '\x1b[201~', '\x1b[<'],
    read: (text) => [splitAtEnter(text), leavesLineUnfinished(text), stripControls(text)],
  },
  'bash history': history('bash'),
  'zsh history': history('zsh'),
  'fish history': history('fish'),
  'Chat Completions': stream(ChatAccumulator, [
    chat({ content: '<think>' }),
    chat({ content: ' ' }),
    chat({ tool_calls: [{ function: { arguments: '{' } }] }),
    chat({ tool_calls: [{ id: 'c', index: 9e9, function: { name: 'n', arguments: {} } }] }),
    chat({ reasoning_details: [{ type: 'r', text: 'r' }] }),
    chat(null, { finish_reason: 'stop' }),
  ]),
  Responses: stream(ResponsesAccumulator, [
    { type: 'response.output_text.delta', delta: 'a' },
    { type: 'response.output_item.done', item: ITEM },
    { type: 'response.completed', response: { output: [ITEM] } },
    { type: 'response.failed' },
  ]),
  thoughts: {
    pieces: ['<think>', '</think>', '<'],
    read: streamed(
      (filter = new ThoughtFilter()) =>
        (chunk) =>
          filter.add(chunk),
    ),
  },
  'text calls': {
    pieces: [
      '<tool_call>',
      '</tool_call>',
      '<think>',
      '</think>',
      '```',
      '```json',
      '"name":',
      '"command"',
      '//',
      ...'{}[]",:',
    ],
    read: (text) => parseTextCall(text, ['command']),
  },
  'policy, asking first': policy('bash', 'first'),
  'policy, on Auto': policy('zsh', 'auto'),
  'policy, in PowerShell': policy('powershell', 'auto'),
  secrets: {
    pieces: [
      'password',
      'KEY=',
      'sk-',
      'https://',
      '-----BEGIN PRIVATE KEY-----\n',
      'Bearer ',
      'eyJ',
      'curl -u ',
      ...'"\'=:@-._|<{',
    ],
    read: (text) => redact(text),
  },
  'code blocks': { pieces: MARKDOWN, read: codeBlocks },
  Markdown: {
    pieces: MARKDOWN,
    read: streamed(
      (markdown = new TerminalMarkdown(() => 80)) =>
        (chunk) =>
          markdown.add(chunk),
    ),
  },
}

export const PARSERS = Object.entries(OWN).map(([name, { pieces, read }]) => ({
  name,
  read,
  pieces: [...pieces, ...ANYWHERE],
}))
