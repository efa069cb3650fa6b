import fs from 'node:fs'
import os from 'node:os'
import type { Llama, LlamaChat, LlamaModel } from 'node-llama-cpp' with { 'resolution-mode': 'import' }
import { formatBytes } from '../../../preload/contract/built-in-models'
import { Failure, messageOf } from '../../base/failure'
import { summarise } from '../../base/text'
import type { Generation, Report } from './protocol'

export interface Loaded {
  llama: Llama
  /** Each chat has a cache of its own, so a suggestion never costs the conversation its. */
  chat: LlamaChat
  quickChat(): Promise<LlamaChat>
}

const SMALLEST_WINDOW = 2048
const QUICK_WINDOW = 4096
/** The smallest window's cache, and llama.cpp's buffers. */
const WORKING_BYTES = 300e6
/** Hybrid models cannot cut their cache back, and return to a copy of it instead. */
const CHECKPOINTS = { max: 6, maxMemory: 400e6 }
const NO_THINKING = {
  qwen: { thoughts: 'discourage' },
  gemma4: { reasoning: false },
  jinjaTemplate: { additionalRenderParameters: { enable_thinking: false } },
} as const

/** Throws a Failure that names what is wrong with the file, the memory or this computer. */
export async function loadModel({ file, windowTokens }: Generation, report: (report: Report) => void): Promise<Loaded> {
  const complaints: string[] = []
  const { library, llama } = await startLlama((complaint) => complaints.push(complaint))
  const { size } = fs.statSync(file)
  const tooLarge = () =>
    new Failure(
      `There is too little memory for ${file}: it needs over ${formatBytes(size + WORKING_BYTES)}, and ` +
        `${formatBytes(availableMemory())} is free. Close other programs, or choose a smaller model.`,
    )
  const video = llama.gpu === 'vulkan' ? (await llama.getVramState()).free : 0
  if (size + WORKING_BYTES > availableMemory() + video) throw tooLarge()

  const openChat = async (model: LlamaModel, most: number) => {
    const max = Math.min(most, model.trainContextSize)
    const context = await model.createContext({ contextSize: { min: Math.min(max, SMALLEST_WINDOW), max } })
    return new library.LlamaChat({
      contextSequence: context.getSequence({ checkpoints: CHECKPOINTS }),
      chatWrapper: library.resolveChatWrapper(model, { customWrapperSettings: NO_THINKING, warningLogs: false }),
    })
  }
  try {
    const model = await llama.loadModel({ modelPath: file, onLoadProgress: () => report({ kind: 'progress' }) })
    const chat = await openChat(model, windowTokens)
    let quick: Promise<LlamaChat> | undefined
    report({ kind: 'loaded', windowTokens: chat.sequence.contextSize, device: llama.gpu || 'the CPU' })
    return { llama, chat, quickChat: () => (quick ??= openChat(model, QUICK_WINDOW).catch(() => chat)) }
  } catch (error) {
    const cause = complaints[0] ?? messageOf(error)
    if (error instanceof library.InsufficientMemoryError || /alloc|out of memory/i.test(cause)) throw tooLarge()
    // The library trips over a header that is cut short, and what it says then would only mislead.
    const detail = error instanceof TypeError ? '' : ` (${summarise(cause, 200)})`
    throw new Failure(
      `${file} is damaged, or is a kind of model that Pilotfish cannot run${detail}. Download it again, or choose another.`,
    )
  }
}

/** Only the builds that came with it: nothing is downloaded or compiled. */
async function startLlama(complain: (complaint: string) => void) {
  try {
    if (Number.parseInt(process.versions.node) < 20) throw new Error(`it needs Node 20, and this is ${process.version}`)
    const library = await import('node-llama-cpp')
    const llama = await library.getLlama({
      gpu: { type: 'auto', exclude: ['cuda'] },
      build: 'never',
      skipDownload: true,
      progressLogs: false,
      logLevel: library.LlamaLogLevel.error,
      logger: (_, message) => complain(message.trim()),
    })
    // One core is left for the shells and the window.
    llama.maxThreads = Math.max(1, Math.min(llama.cpuMathCores, os.availableParallelism() - 1))
    return { library, llama }
  } catch (error) {
    throw new Failure(
      `The built-in model cannot run on this computer (${summarise(messageOf(error), 200)}). Connect a server such as Ollama instead.`,
    )
  }
}

/** macOS counts its file cache as used, so what it calls free says nothing. A container's limit counts too. */
function availableMemory(): number {
  return Math.min(process.platform === 'darwin' ? os.totalmem() : os.freemem(), process.constrainedMemory() || Infinity)
}
