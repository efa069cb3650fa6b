import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { ParsedKey, utils } from 'ssh2'
import { Failure, messageOf } from '../base/failure'
import { readText } from '../storage/read-text'

/** Makes the key the first time. A damaged one is never replaced, since clients would take a new one for an attack. */
export function loadHostKey(file: string, tools: typeof utils): { text: string; fingerprint: string } {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true })
    if (!fs.existsSync(file))
      fs.writeFileSync(file, tools.generateKeyPairSync('ed25519').private, { flag: 'wx', mode: 0o600 })
  } catch (error) {
    throw new Failure(
      `Could not save an SSH host key as ${file} (${messageOf(error)}). Check the folder's permissions.`,
    )
  }
  const text = readText(file)
  const key = workingKey(text, tools)
  if (!key)
    throw new Failure(
      `The SSH host key ${file} is damaged. Restore it, or delete it to get a new one, which clients will warn of.`,
    )
  const digest = createHash('sha256').update(key.getPublicSSH()).digest('base64')
  return { text, fingerprint: `SHA256:${digest.replace(/=+$/, '')}` }
}

/** A key can parse and still have halves that do not match. */
function workingKey(text: string, tools: typeof utils): ParsedKey | undefined {
  try {
    const key = [tools.parseKey(text)].flat()[0]
    if (!key || key instanceof Error) return undefined
    const verdict: unknown = key.verify(Buffer.from(text), key.sign(Buffer.from(text)))
    return verdict === true ? key : undefined
  } catch {
    return undefined
  }
}
