import type { Usage } from '../../preload/contract/spending'

/** In dollars per million tokens. Reading or writing the cache costs the same as other input unless it is given. */
export interface Price {
  input: number
  output: number
  cachedInput?: number
  cacheWrite?: number
}

export const FREE: Price = { input: 0, output: 0 }

/** In dollars. The tokens that were read from the cache, and those written to it, are parts of the input. */
export function costOf(usage: Usage & { cacheWriteTokens?: number }, price: Price): number {
  const { inputTokens, cachedTokens, outputTokens, cacheWriteTokens = 0 } = usage
  const { input, output, cachedInput = input, cacheWrite = input } = price
  const plainTokens = Math.max(0, inputTokens - cachedTokens - cacheWriteTokens)
  return (
    (plainTokens * input + cachedTokens * cachedInput + cacheWriteTokens * cacheWrite + outputTokens * output) / 1e6
  )
}
