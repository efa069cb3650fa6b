import { createPublicKey } from 'node:crypto'
import fs from 'node:fs'
import type { ParsedKey, PublicKeyAuthContext, utils } from 'ssh2'
import { Failure } from '../base/failure'
import { log } from '../base/log'
import { readText } from '../storage/read-text'

const KEY_TYPE = /^(?:ssh-ed25519|ssh-rsa|ecdsa-sha2-nistp(?:256|384|521))$/
const MIN_RSA_BITS = 2048

/** The file of keys that may log in. It is read again whenever it is asked. */
export class AuthorizedKeys {
  readonly #file: string
  readonly #tools: typeof utils
  #logged = ''

  /** Throws a Failure if nobody could log in. */
  constructor(file: string, tools: typeof utils) {
    this.#file = file
    this.#tools = tools
    const { keys, skipped } = this.#read()
    if (keys.length === 0)
      throw new Failure(
        [`${file} holds no key that may log in.`, ...skipped.slice(0, 3), 'Add a line from a .pub file to it.'].join(
          ' ',
        ),
      )
  }

  /** With no signature, the client is only asking whether the key is worth signing with. */
  admits({ key: offered, signature, blob, hashAlgo }: PublicKeyAuthContext): boolean {
    const key = this.#read().keys.find((each) => each.type === offered.algo && each.getPublicSSH().equals(offered.data))
    // An RSA signature that names no hash uses SHA-1.
    if (!key || (key.type === 'ssh-rsa' && !hashAlgo)) return false
    if (!signature) return true
    // Whatever its type says, `verify` returns an Error for a signature that it cannot read.
    const verdict: unknown = blob && key.verify(blob, signature, hashAlgo)
    return verdict === true
  }

  #read(): { keys: ParsedKey[]; skipped: string[] } {
    const file = this.#file
    if (!fs.existsSync(file) || !fs.statSync(file).isFile())
      throw new Failure(`There is no file at ${file}. Put the public keys that may log in there, one a line.`)
    const lines = readText(file)
      .split(/\r\n?|\n/)
      .map((line) => line.trim().split(/\s+/))
      .map((words) => (words[0]?.startsWith('#') ? [''] : words))
    const restricted = new Set(lines.filter(hasOptions).flat())
    const keys: ParsedKey[] = []
    const skipped: string[] = []
    for (const [index, words] of lines.entries()) {
      if (!words[0]) continue
      const key = words.some((word, at) => at > 0 && isKeyData(word) && restricted.has(word))
        ? 'the key has options, and a pane is a whole shell that could not be held to them'
        : this.#parse(words)
      if (typeof key === 'string') skipped.push(`Line ${index + 1} is skipped: ${key}.`)
      else keys.push(key)
    }
    if (skipped.length > 0 && skipped.join() !== this.#logged) log.info(`SSH: in ${file}: ${skipped.join(' ')}`)
    this.#logged = skipped.join()
    return { keys, skipped }
  }

  /** The key, or why it cannot be used. */
  #parse([type = '', data = '']: string[]): ParsedKey | string {
    if (!KEY_TYPE.test(type)) return 'it is not an Ed25519, ECDSA or RSA public key'
    try {
      const key = this.#tools.parseKey(`${type} ${data}`)
      if (key instanceof Error) throw key
      const bits = createPublicKey(key.getPublicPEM()).asymmetricKeyDetails?.modulusLength ?? MIN_RSA_BITS
      return bits < MIN_RSA_BITS ? `an RSA key needs ${MIN_RSA_BITS} bits` : key
    } catch {
      return 'the key is damaged'
    }
  }
}

/** Every key begins with the length of its type's name, whose first three bytes are zero. */
function isKeyData(word: string): boolean {
  return word.startsWith('AAAA')
}

function hasOptions(words: string[]): boolean {
  return words.some((word, at) => at > 1 && isKeyData(word))
}
