import { BUILT_IN, titleOf } from '../../preload/contract/built-in-models'
import { FEATURES } from '../../preload/contract/models'
import type { Settings } from '../../preload/contract/settings'
import { formatDollars, formatTokens } from '../../preload/contract/spending'
import { Failure } from '../base/failure'
import { listModels } from '../llm/catalogue'
import type { ModelChoice } from '../llm/endpoint'
import type { Server } from '../llm/look-up'
import type { ModelRequest } from '../llm/model'
import type { Services } from './services'

/** Room for a reasoning model to think before its one word. */
const TEST_TOKENS = 1000
/** Below this, the agent's instructions and tools leave little room for its work. */
const SMALL_WINDOW_TOKENS = 16_000

/** `apiKey` is what the user has typed. With none, the key that is kept for the server is used. */
export async function modelsAt({ baseUrl, apiKey }: Server, { configuration }: Services): Promise<string[]> {
  return listModels({ baseUrl, apiKey: apiKey || (await configuration.keyFor(baseUrl)) })
}

/** Tests a model that a form names and that is not saved yet. */
export function testModel({ baseUrl, apiKey, name }: Server & { name: string }, services: Services): Promise<string> {
  const { 'model.api': api, 'model.baseUrl': mainUrl } = services.configuration.settings()
  const choice = {
    baseUrl,
    model: name,
    api: api === 'auto' || baseUrl !== mainUrl ? undefined : api,
    callsTools: true,
  }
  return testChoice(choice, services, apiKey)
}

/** Asks the model for one word. Returns what was learnt about it, or throws the Failure that a question would meet. */
export async function testChoice(choice: ModelChoice, services: Services, typedKey?: string): Promise<string> {
  const { baseUrl, model: name } = choice
  const apiKey = typedKey || (await services.configuration.keyFor(baseUrl))
  const { model } = await services.channelTo(choice, apiKey, { feature: 'chat' })
  const request: ModelRequest = {
    messages: [{ role: 'user', text: 'Reply with the one word: ready' }],
    tools: [],
    maxTokens: TEST_TOKENS,
    isQuick: true,
  }
  // The first word is proof enough, and a small model may go on for minutes.
  const enough = new AbortController()
  const startedAt = performance.now()
  await model.stream(request, { onText: () => enough.abort() }, enough.signal).catch((error: unknown) => {
    if (!enough.signal.aborted) throw error
  })
  if (!enough.signal.aborted) throw new Failure(`${name} answered with no text. Choose another model.`)

  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1)
  if (baseUrl === BUILT_IN)
    return `${titleOf({ baseUrl, name })} loaded and answered in ${seconds} s, on this computer.`
  const { windowTokens, price } = model
  const cost = !price
    ? 'its price is unknown'
    : price.input + price.output === 0
      ? 'it is free'
      : `a million tokens cost ${formatDollars(price.input)} in and ${formatDollars(price.output)} out`
  const warning =
    windowTokens < SMALL_WINDOW_TOKENS ? ' That window is small for goals: raise it on the server if you can.' : ''
  return `${name} answered in ${seconds} s. Its window is taken as ${formatTokens(windowTokens)} tokens, and ${cost}.${warning}`
}

/** Whatever used the model is left with none, so that the panel offers a choice again. */
export async function deleteWeights(name: string, { builtIn, shelf, configuration }: Services): Promise<void> {
  // Windows cannot delete a file that is mapped.
  if (shelf.stateOf(name).kind === 'ready') builtIn.unload(shelf.locate(name))
  await shelf.delete(name)
  const settings = configuration.settings()
  const isIt = (model: { baseUrl?: string; name: string } | null) =>
    model?.name === name && (model.baseUrl ?? settings['model.baseUrl']) === BUILT_IN
  const owners = FEATURES.filter((feature) => isIt(settings[`model.${feature}`]))
  const changes: Partial<Settings> = {
    ...Object.fromEntries(owners.map((feature) => [`model.${feature}`, null])),
    ...(isIt({ name: settings['model.name'] }) && { 'model.name': '' }),
    // Consent to suggestions was for this computer, and not for the main model's server.
    ...(owners.includes('suggestions') && { 'suggest.useModel': false }),
  }
  if (Object.keys(changes).length > 0) configuration.update(changes)
}
