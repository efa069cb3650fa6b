/** What a model is used for. Each can have its own. */
export const FEATURES = ['chat', 'goals', 'suggestions'] as const
export type Feature = (typeof FEATURES)[number]

export function namesThisComputer(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(hostname)
}

export interface Provider {
  name: string
  /** A local server is looked for at each of these. */
  baseUrls: [string, ...string[]]
  isLocal: boolean
  defaultModel?: string
}

export const OPENAI = {
  name: 'OpenAI',
  baseUrls: ['https://api.openai.com/v1'],
  isLocal: false,
  defaultModel: 'gpt-6.2-sol',
} satisfies Provider

/** Stands in Azure's address for the part that the user must fill in. */
export const AZURE_RESOURCE = 'your-resource'

export const PROVIDERS: Provider[] = [
  OPENAI,
  { name: 'Anthropic', baseUrls: ['https://api.anthropic.com/v1'], isLocal: false, defaultModel: 'claude-opus-5-5' },
  {
    name: 'Gemini',
    baseUrls: ['https://generativelanguage.googleapis.com/v1beta/openai'],
    isLocal: false,
    defaultModel: 'gemini-3.8-flash',
  },
  { name: 'OpenRouter', baseUrls: ['https://openrouter.ai/api/v1'], isLocal: false },
  { name: 'Azure', baseUrls: [`https://${AZURE_RESOURCE}.openai.azure.com/openai/v1`], isLocal: false },
  { name: 'Ollama', baseUrls: ['http://localhost:11434/v1'], isLocal: true },
  { name: 'llama-server', baseUrls: ['http://localhost:9931/v1', 'http://localhost:8080/v1'], isLocal: true },
  { name: 'LM Studio', baseUrls: ['http://localhost:1234/v1'], isLocal: true },
  { name: 'vLLM', baseUrls: ['http://localhost:8000/v1'], isLocal: true },
]

export interface LocalServer {
  provider: string
  baseUrl: string
  models: string[]
}
