import type { RequestView } from '../../preload/contract/context'
import { placeholdersIn } from '../redaction/redaction'
import type { ModelMessage } from '../llm/model'
import type { TokenCounter } from '../llm/token-counter'
import type { SentRequest } from './conversation'
import type { BuiltRequest } from './request-builder'

const LABELS = { system: 'System', user: 'User', assistant: 'Assistant', tool: 'Result' }

/** Every word of a request, part by part. */
export function partsOf({ messages, tools }: BuiltRequest): { label: string; text: string }[] {
  const parts = messages.map((message) => ({ label: LABELS[message.role], text: textOf(message) }))
  if (tools.length > 0)
    parts.splice(1, 0, { label: 'Tools', text: tools.map((tool) => JSON.stringify(tool)).join('\n') })
  return parts
}

export async function viewRequest(model: string, built: BuiltRequest, counter: TokenCounter): Promise<RequestView> {
  const parts = partsOf(built)
  const counts = await counter.count(parts.map(({ text }) => text))
  return {
    model,
    parts: parts.map((part, index) => ({ ...part, tokens: counts[index] ?? 0 })),
    budgetTokens: built.budget.total,
    hiddenSecrets: new Set(parts.flatMap(({ text }) => placeholdersIn(text))).size,
  }
}

export async function viewSentRequest(
  sent: SentRequest | undefined,
  counter: TokenCounter,
): Promise<RequestView | undefined> {
  if (!sent) return undefined
  return {
    ...(await viewRequest(sent.model, sent.built, counter)),
    wire: { url: sent.url, body: JSON.stringify(sent.body, null, 2) },
  }
}

function textOf(message: ModelMessage): string {
  const calls = message.role === 'assistant' ? message.calls : []
  return [message.text, ...calls.map((call) => `${call.name} ${call.arguments}`)].filter(Boolean).join('\n')
}
