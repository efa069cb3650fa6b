import { once } from 'node:events'
import { stripControls } from '../base/text'
import { waitForInput } from '../base/wait'
import { CTRL_C } from '../terminal/keys'

const DISCARD_MS = 100

/** The terminal is in line mode, so each read is one line, and Ctrl-C is still a signal. */
export async function readLine(prompt: string, signal?: AbortSignal): Promise<string> {
  const { stdin, stderr } = process
  if (stdin.readableEnded) throw new Error('The input has ended')
  await discardTypeahead()
  signal?.throwIfAborted()
  stderr.write(stripControls(prompt))
  const done = new AbortController()
  signal?.addEventListener('abort', () => done.abort())
  try {
    const ended = once(stdin, 'end', done).then(() => Promise.reject(new Error('The input has ended')))
    const chunks: unknown[] = await Promise.race([once(stdin.resume(), 'data', done), ended])
    return String(chunks[0]).trim()
  } finally {
    done.abort()
    stdin.pause()
  }
}

/** The end of the input is the answer that does nothing. */
export function ask(question: string): Promise<string> {
  return readLine(question).catch(() => '')
}

/** What was typed before a question appeared is no answer to it. Raw mode also hands over a line that has no Enter yet. */
async function discardTypeahead(): Promise<void> {
  const { stdin } = process
  const discard = (keys: Buffer) => keys.includes(CTRL_C) && process.kill(process.pid, 'SIGINT')
  stdin.setRawMode(true).on('data', discard).resume()
  await waitForInput(DISCARD_MS)
  stdin.off('data', discard).setRawMode(false).pause()
}
