import { inspect } from 'node:util'
import { redact } from '../redaction/redaction'
import { revealInvisible } from './text'

type Level = 'error' | 'info' | 'debug'

export interface LogSink {
  write(line: string): void
  isVerbose: boolean
}

const MAX_ENTRY_CHARS = 8000

const secrets = new Set<string>()
let sink: LogSink | undefined

/**
 * The process's one log. It is for what Pilotfish did, so it is never given a command, its output, a message or a header.
 * Whatever looks like a secret is hidden all the same. Until it has a sink, errors go to stderr and the rest nowhere.
 */
export const log = {
  /** A fault that nobody is there to be told of. */
  error: (error: unknown): void => write('error', typeof error === 'string' ? error : describe(error)),
  info: (message: string): void => write('info', message),
  /** Only with `--verbose`. */
  debug: (message: string): void => void (sink?.isVerbose && write('debug', message)),
  hide: (secret: string): void => void secrets.add(secret),
  sendTo: (next: LogSink | undefined): void => void (sink = next),
}

/** An error's other fields may hold a whole request. */
function describe(error: unknown): string {
  return error instanceof Error ? (error.stack ?? error.message) : inspect(error, { depth: 0 })
}

function write(level: Level, message: string): void {
  if (!sink && level !== 'error') return
  const known = [...secrets].reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), message)
  // Further lines are indented, so that no text can pose as an entry.
  const text = revealInvisible(redact(known.slice(0, MAX_ENTRY_CHARS))).replaceAll('\n', '\n  ')
  if (sink) sink.write(`${new Date().toISOString()} ${process.pid} ${level} ${text}\n`)
  else console.error(text)
}
