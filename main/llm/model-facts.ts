import { namesThisComputer } from '../../preload/contract/models'
import { log } from '../base/log'
import type { Endpoint } from './endpoint'
import { knownModel } from './known-models'
import { lookUp, withDeadline } from './look-up'
import { fetchModelList, type ModelEntry } from './model-list'
import { FREE, type Price } from './prices'
import { askRuntime } from './runtimes'
import { ServerError } from './server-error'

/** What is missing is unknown. */
export interface ModelFacts {
  /** In tokens. */
  window?: number
  /** The window, where the server cuts a longer request without a word. */
  cutsAt?: number
  price?: Price
  callsTools?: boolean
  /** False if asking again later may give a better answer. */
  isFinal: boolean
}

/** A request waits for this. With the time to load the published prices, it stays under two seconds. */
const TIMEOUT_MS = 1700

/** Asks the endpoint's own server, and fills the gaps from what is published. Never rejects. */
export async function findModelFacts(endpoint: Endpoint): Promise<ModelFacts> {
  try {
    return await withDeadline(TIMEOUT_MS, (signal) => gather(endpoint, signal))
  } catch (error) {
    log.error(error)
    return { isFinal: false }
  }
}

async function gather(endpoint: Endpoint, signal: AbortSignal): Promise<ModelFacts> {
  const { model } = endpoint
  const { hostname, port } = new URL(endpoint.baseUrl)
  const failures: unknown[] = []
  const note = (error: unknown) => void failures.push(error)

  const entries = (await fetchModelList(endpoint, signal).catch(note)) ?? []
  const runtime = failures.some(mayPass)
    ? undefined
    : await askRuntime({ model, port }, entries, (path) => lookUp(endpoint, path, signal).catch(note))
  const listed = factsInList(entries.find(({ id }) => id === model.replace(/^models\//, '')))
  const isFree = runtime && namesThisComputer(hostname)
  const isListedInFull = listed.window && listed.price
  const known = isFree || runtime?.isRemote || isListedInFull ? {} : await knownModel(endpoint)

  return {
    // A runtime seldom runs a model with the window that its maker publishes.
    window: runtime ? (runtime.window ?? listed.window) : (listed.window ?? known.window),
    cutsAt: runtime?.cutsSilently ? runtime.window : undefined,
    price: isFree && !runtime.isRemote ? FREE : (listed.price ?? known.price),
    callsTools: runtime?.callsTools ?? listed.callsTools,
    isFinal: !runtime?.isProvisional && !failures.some(mayPass),
  }
}

/** A server that has no such path will not have it next time either. One that is down, slow or busy may recover. */
function mayPass(error: unknown): boolean {
  return !(error instanceof ServerError) || error.status === 429 || (error.status ?? 0) >= 500
}

function factsInList(entry?: ModelEntry): Omit<ModelFacts, 'isFinal'> {
  const pricing = entry?.pricing
  return {
    window: entry?.max_model_len ?? entry?.context_length ?? entry?.context_window ?? entry?.max_input_tokens,
    price: pricing && {
      input: pricing.prompt,
      output: pricing.completion,
      cachedInput: pricing.input_cache_read,
      cacheWrite: pricing.input_cache_write,
    },
    callsTools: entry?.supported_parameters?.includes('tools'),
  }
}
