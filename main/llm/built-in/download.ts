import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { pipeline } from 'node:stream/promises'
import { formatBytes, type Weights } from '../../../preload/contract/built-in-models'
import { Failure, messageOf, systemCode } from '../../base/failure'
import { abortable } from '../direct-fetch'

const STALL_MS = 60_000
/** A download must not take the last of the disk from the shells and the database. */
const SPARE_BYTES = 200e6

/** Where a download collects. The file itself appears only once it is whole and verified. */
export function partOf(file: string): string {
  return `${file}.part`
}

export function sizeOf(file: string): number {
  return fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0
}

/**
 * Goes on from what an earlier attempt left, and replaces a file that is there only if that is damaged. Rejects with a Failure,
 * unless the signal has aborted.
 */
export async function download(weights: Weights, url: URL, file: string, signal: AbortSignal): Promise<void> {
  const part = partOf(file)
  if (await isWhole(weights, file, signal)) return fs.rmSync(part, { force: true })
  if (sizeOf(part) > weights.bytes) fs.rmSync(part)
  const { bavail, bsize } = fs.statfsSync(path.dirname(file))
  const missing = weights.bytes - sizeOf(part)
  if (missing > 0 && missing + SPARE_BYTES > bavail * bsize) {
    throw new Failure(
      `${weights.title} needs ${formatBytes(missing + SPARE_BYTES)} of disk, and ${path.dirname(file)} has ` +
        `${formatBytes(bavail * bsize)}. Make room, and try again.`,
    )
  }
  if (missing > 0) await fetchRest(weights, url, part, signal)

  if (await isWhole(weights, part, signal)) return fs.renameSync(part, file)
  fs.rmSync(part)
  throw new Failure(`What came for ${weights.title} does not match its SHA-256, so it was deleted. Download it again.`)
}

async function isWhole({ bytes, sha256 }: Weights, file: string, signal: AbortSignal): Promise<boolean> {
  if (sizeOf(file) !== bytes) return false
  const hash = createHash('sha256')
  await pipeline(fs.createReadStream(file, { highWaterMark: 2 ** 20 }), hash, { signal })
  return hash.digest('hex') === sha256
}

async function fetchRest({ title, bytes }: Weights, url: URL, part: string, signal: AbortSignal): Promise<void> {
  const connection = new AbortController()
  const hangUp = () => connection.abort()
  const stall = setTimeout(hangUp, STALL_MS)
  signal.addEventListener('abort', hangUp)
  const output = await fs.promises.open(part, 'a')
  try {
    signal.throwIfAborted()
    let size = sizeOf(part)
    const request = { headers: size > 0 ? { Range: `bytes=${size}-` } : undefined, signal: connection.signal }
    const { status, headers, body } = await abortable(fetch(url, request), connection.signal)
    if (!body || (status !== 200 && status !== 206)) throw refusal(url, title, status)
    const start = status === 206 ? Number(/^bytes (\d+)-/.exec(headers.get('Content-Range') ?? '')?.[1]) : 0
    const length = Number(headers.get('Content-Length') ?? bytes - start)
    // A login page in place of the file must not cost what has come so far.
    if (headers.get('Content-Type')?.startsWith('text/html') || !(start <= size) || start + length !== bytes)
      throw new Failure(`${url.host} sent something other than ${title}. Check the network, and try again.`)
    if (start < size) fs.truncateSync(part, (size = start))

    const chunks: AsyncIterable<Uint8Array> = body
    for await (const chunk of chunks) {
      stall.refresh()
      await output.appendFile(chunk.subarray(0, bytes - size))
      if ((size += chunk.length) >= bytes) return await output.sync()
    }
    throw new Error('it ended early')
  } catch (error) {
    signal.throwIfAborted()
    if (error instanceof Failure) throw error
    const cause = connection.signal.aborted
      ? `nothing came for ${STALL_MS / 1000} s`
      : systemCode(error) === 'UND_ERR_SOCKET'
        ? 'the connection was cut'
        : (systemCode(error) ?? messageOf(error))
    throw new Failure(`The download of ${title} from ${url.host} stopped (${cause}). Try again, and it resumes.`)
  } finally {
    clearTimeout(stall)
    signal.removeEventListener('abort', hangUp)
    hangUp()
    await output.close()
  }
}

function refusal({ host }: URL, title: string, status: number): Failure {
  const advice = status === 429 || status >= 500 ? 'Try again later.' : 'Choose another model, or name a GGUF file.'
  return new Failure(`${host} answered ${status} for ${title}. ${advice}`)
}
