import { isUtf8 } from 'node:buffer'
import { z } from 'zod'
import { size } from '../../../preload/contract/requests'
import { streamBytes } from '../byte-stream'
import { DONE, done, PANE, paneOf, route, type Call } from './route'

/** Proxies close a stream that is silent for a minute. */
const KEEP_ALIVE_MS = 15_000

export const TERMINAL_ROUTES = [
  route(
    {
      method: 'GET',
      path: `${PANE}/terminal/events`,
      summary:
        'Follow the terminal, as server-sent events whose data is base64: the screen so far, and then its output',
      result: ['text/event-stream'],
    },
    // The second header keeps nginx from holding events back.
    (call) =>
      new Response(eventsOf(call), { headers: { 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' } }),
  ),

  route(
    {
      method: 'POST',
      path: `${PANE}/terminal/input`,
      summary: 'Type the bytes of the body',
      takesBytes: true,
      result: done,
    },
    async (call) => {
      const { view, id, bytes } = call
      view.insist('terminal.input')
      paneOf(call).terminal.requireShell()
      const binary = !isUtf8(bytes)
      await view.call('terminal.input', { paneId: id, data: bytes.toString(binary ? 'latin1' : 'utf8'), binary })
      return DONE
    },
  ),

  route(
    {
      method: 'POST',
      path: `${PANE}/terminal/resize`,
      summary: "Set the terminal's size",
      body: z.strictObject(size.shape),
      result: done,
    },
    async ({ view, id, body }) => {
      view.insist('terminal.resize')
      await view.call('terminal.resize', { paneId: id, size: body })
      return DONE
    },
  ),
]

/** Each write waits for the client to read, so one that stalls is skipped and then caught up. It ends with the pane. */
function eventsOf({ workspace, id, visitor, signal }: Call): ReadableStream<Uint8Array> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>()
  const writer = writable.getWriter()
  // A write fails only once the client has gone, and then the signal ends the rest.
  const write = (text: string) => writer.write(Buffer.from(text)).catch(() => undefined)
  const stream = streamBytes(workspace, id, visitor.access, (bytes) => write(`data: ${bytes.toString('base64')}\n\n`))
  const keepAlive = setInterval(() => void write(':\n\n'), KEEP_ALIVE_MS)
  const end = () => {
    clearInterval(keepAlive)
    stopFollowing()
    stream.close()
    writer.close().catch(() => undefined)
  }
  const stopFollowing = workspace.tabs.onChange(() => workspace.findPane(id) ?? end())
  if (signal.aborted) end()
  signal.addEventListener('abort', end)
  return readable
}
