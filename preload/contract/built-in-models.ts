/** In place of a server's address. The model's name is then one of those below, or the path of a GGUF file. */
export const BUILT_IN = 'builtin:local'

export interface Weights {
  name: string
  title: string
  about: string
  licence: string
  /** On huggingface.co. The revision and the digest are pinned, so that what runs is what was chosen. */
  repository: string
  revision: string
  file: string
  sha256: string
  bytes: number
  /** An estimate: the file, the default window's cache and working room. */
  memoryBytes: number
}

/** The best first. */
export const BUILT_IN_MODELS: Weights[] = [
  {
    name: 'qwen3.5-4b',
    title: 'Qwen3.5 4B',
    about: 'The best answers, and the one to try for short goals. Slow without a GPU.',
    licence: 'Apache 2.0',
    repository: 'unsloth/Qwen3.5-4B-GGUF',
    revision: 'e87f176479d0855a907a41277aca2f8ee7a09523',
    file: 'Qwen3.5-4B-Q4_K_M.gguf',
    sha256: '00fe7986ff5f6b463e62455821146049db6f9313603938a70800d1fb69ef11a4',
    bytes: 2_740_937_888,
    memoryBytes: 5e9,
  },
  {
    name: 'qwen3.5-2b',
    title: 'Qwen3.5 2B',
    about: 'For questions on a laptop with no GPU.',
    licence: 'Apache 2.0',
    repository: 'unsloth/Qwen3.5-2B-GGUF',
    revision: 'f6d5376be1edb4d416d56da11e5397a961aca8ae',
    file: 'Qwen3.5-2B-Q4_K_M.gguf',
    sha256: 'aaf42c8b7c3cab2bf3d69c355048d4a0ee9973d48f16c731c0520ee914699223',
    bytes: 1_280_835_840,
    memoryBytes: 3e9,
  },
  {
    name: 'qwen2.5-coder-1.5b',
    title: 'Qwen2.5 Coder 1.5B',
    about: 'The smallest, and trained on code. For single commands and suggestions.',
    licence: 'Apache 2.0',
    repository: 'Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF',
    revision: 'f86cb2c1fa58255f8052cc32aeede1b7482d4361',
    file: 'qwen2.5-coder-1.5b-instruct-q4_k_m.gguf',
    sha256: 'cc324af070c2ecbfd324a30884d2f951a7ff756aba85cb811a6ec436933bb046',
    bytes: 1_117_320_768,
    memoryBytes: 2.5e9,
  },
]

export const SMALL_MODELS_CAVEAT =
  'Small models suit questions and single commands more than long goals, and they are often wrong.'

export type DownloadState =
  | { kind: 'ready' }
  /** `isElsewhere` if another process makes the download. */
  | { kind: 'downloading'; bytes: number; isElsewhere?: true }
  /** `bytes` are on disk, and a download resumes after them. `problem` is why the last one failed. */
  | { kind: 'absent'; bytes: number; problem?: string }

export interface ModelShelf {
  /** By name. */
  states: Record<string, DownloadState>
  /** All of this computer's. */
  memoryBytes: number
}

export function namesFile(name: string): boolean {
  return /[\\/]|\.gguf$/i.test(name)
}

/** A catalogue model's title, a file's name, or a provider's own name for its model. */
export function titleOf({ baseUrl, name }: { baseUrl: string; name: string }): string {
  if (baseUrl !== BUILT_IN) return name
  return BUILT_IN_MODELS.find((model) => model.name === name)?.title ?? name.replace(/^.*[\\/]/, '')
}

export function formatBytes(bytes: number): string {
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${Number((bytes / 1e9).toFixed(1))} GB`
}
