import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { z } from 'zod'
import {
  BUILT_IN_MODELS,
  namesFile,
  type DownloadState,
  type ModelShelf,
  type Weights,
} from '../../../preload/contract/built-in-models'
import { Failure, messageOf, NotFound } from '../../base/failure'
import type { Host } from '../../base/host'
import { expandHome, revealInvisible } from '../../base/text'
import { dataFolder } from '../../storage/folders'
import { hasLiveOwner, tryLock } from '../../storage/lock'
import { download, partOf, sizeOf } from './download'

const HUB = 'https://huggingface.co'

/** The catalogue's models on this disk, and their downloads. Nothing is fetched but by `pull`. */
export class Shelf {
  readonly #host: Host
  readonly #catalogue: Weights[]
  readonly #pulls = new Map<string, { task: AbortController; done: Promise<boolean> }>()
  readonly #problems = new Map<string, string>()

  constructor(host: Host, catalogue = BUILT_IN_MODELS) {
    this.#host = host
    this.#catalogue = catalogue
  }

  describe(): ModelShelf {
    const states = Object.fromEntries(this.#catalogue.map(({ name }) => [name, this.stateOf(name)]))
    return { states, memoryBytes: os.totalmem() }
  }

  stateOf(name: string): DownloadState {
    const weights = this.find(name)
    const file = this.#fileOf(weights)
    const [size, bytes] = [sizeOf(file), sizeOf(partOf(file))]
    if (size === weights.bytes && bytes === 0) return { kind: 'ready' }
    if (this.#pulls.has(name)) return { kind: 'downloading', bytes }
    if (hasLiveOwner(lockOf(file))) return { kind: 'downloading', bytes, isElsewhere: true }
    const damage = size > 0 ? `The file of ${weights.title} is damaged. Download it again.` : undefined
    return { kind: 'absent', bytes, problem: this.#problems.get(name) ?? damage }
  }

  find(name: string): Weights {
    const weights = this.#catalogue.find((each) => each.name === name)
    if (weights) return weights
    const names = this.#catalogue.map((each) => each.name).join(', ')
    throw new NotFound(`There is no built-in model "${revealInvisible(name)}". There are ${names}.`)
  }

  /** The file that a model's name or a path stands for. Throws a Failure unless it is there, and begins as a GGUF file does. */
  locate(name: string): string {
    const weights = namesFile(name) ? undefined : this.find(name)
    const file = weights ? this.#fileOf(weights) : path.resolve(expandHome(name, this.#host.home))
    if (!fs.existsSync(file)) {
      throw new Failure(
        weights
          ? `${weights.title} is not downloaded. Get it in Settings, or run: pilotfish model pull ${name}`
          : `${revealInvisible(file)} does not exist. Check the path, or choose another model.`,
      )
    }
    if (fs.statSync(file).isDirectory()) throw new Failure(`${revealInvisible(file)} is a folder. Name a GGUF file.`)
    if (readMagic(file) === 'GGUF') return file
    throw new Failure(
      `${revealInvisible(file)} is damaged, or is not a GGUF file. Download it again, or choose another.`,
    )
  }

  /** False if it was cancelled. A second call joins the first. */
  pull(name: string): Promise<boolean> {
    const weights = this.find(name)
    const task = new AbortController()
    const pull = this.#pulls.get(name) ?? {
      task,
      done: this.#pull(weights, task.signal).finally(() => this.#pulls.delete(name)),
    }
    this.#pulls.set(name, pull)
    return pull.done
  }

  async cancel(name: string): Promise<void> {
    const pull = this.#pulls.get(name)
    pull?.task.abort()
    await pull?.done.catch(() => undefined)
  }

  async delete(name: string): Promise<void> {
    const weights = this.find(name)
    await this.cancel(name)
    await this.#holding(weights, (file) =>
      Promise.all([file, partOf(file)].map((each) => fs.promises.rm(each, { force: true }))),
    )
    this.#problems.delete(name)
  }

  close(): void {
    for (const { task } of this.#pulls.values()) task.abort()
  }

  async #pull(weights: Weights, signal: AbortSignal): Promise<boolean> {
    this.#problems.delete(weights.name)
    try {
      const url = this.#urlOf(weights)
      await this.#holding(weights, (file) => download(weights, url, file, signal))
      return true
    } catch (error) {
      if (signal.aborted) return false
      this.#problems.set(weights.name, messageOf(error))
      throw error
    }
  }

  /** Keeps other processes away from the model's files meanwhile. */
  async #holding(weights: Weights, act: (file: string) => Promise<unknown>): Promise<void> {
    const file = this.#fileOf(weights)
    const lock = lockOf(file)
    try {
      if (!tryLock(lock))
        throw new Failure(`Another Pilotfish is downloading ${weights.title}. Wait for it, or cancel it there.`)
      await act(file).finally(() => fs.rmSync(lock, { force: true }))
    } catch (error) {
      if (error instanceof Failure) throw error
      throw new Failure(`Could not write ${file} (${messageOf(error)}). Check the folder and the disk.`)
    }
  }

  /** HF_ENDPOINT names a mirror, as it does for Hugging Face's own clients. */
  #urlOf({ repository, revision, file }: Weights): URL {
    const hub = this.#host.env.HF_ENDPOINT?.trim() || HUB
    if (!z.url({ protocol: /^https?$/ }).safeParse(hub).success || hub.includes('@'))
      throw new Failure(
        'HF_ENDPOINT must be an http:// or https:// address, with no user or password. Correct or unset it.',
      )
    return new URL(`${hub.replace(/\/+$/, '')}/${repository}/resolve/${revision}/${file}`)
  }

  #fileOf({ file }: Weights): string {
    return path.join(dataFolder(this.#host), 'models', file)
  }
}

function lockOf(file: string): string {
  return `${file}.lock`
}

/** Empty for a pipe or a device. */
function readMagic(file: string): string {
  try {
    if (!fs.statSync(file).isFile()) return ''
    const [descriptor, magic] = [fs.openSync(file, 'r'), Buffer.alloc(4)]
    try {
      fs.readSync(descriptor, magic)
    } finally {
      fs.closeSync(descriptor)
    }
    return magic.toString('latin1')
  } catch (error) {
    throw new Failure(`Could not read ${revealInvisible(file)} (${messageOf(error)}). Check its permissions.`)
  }
}
