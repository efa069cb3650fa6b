import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { Failure, systemCode } from '../base/failure'
import { isRunning } from '../base/liveness'

const POLL_MS = 20
/** Another process's first snapshot of a large project takes this long at worst. */
const PATIENCE_MS = 180_000

/**
 * Holds a lock against other processes, and takes one over at once if its owner has died. It is a link that points to the
 * owner's id, since making one is atomic and needs no block of a full disk.
 */
export async function withLock<T>(file: string, action: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (const deadline = performance.now() + PATIENCE_MS; !acquire(file); await sleep(POLL_MS)) {
    signal?.throwIfAborted()
    if (performance.now() > deadline)
      throw new Failure(`Another Pilotfish holds ${file}. If none is running, delete that file.`)
  }
  try {
    return await action()
  } finally {
    fs.rmSync(file, { force: true })
  }
}

/** Takes a lock with no wait, to hold until its file is removed. True also if this process has it already. */
export function tryLock(file: string): boolean {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
  // The first try may only clear a dead owner's away.
  return acquire(file) || acquire(file) || fs.readlinkSync(file) === String(process.pid)
}

function acquire(file: string): boolean {
  try {
    fs.symlinkSync(String(process.pid), file)
    return true
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw error
  }
  if (hasLiveOwner(file) === false) fs.rmSync(file, { force: true })
  return false
}

/** Undefined if there is no lock. */
export function hasLiveOwner(file: string): boolean | undefined {
  try {
    return isRunning({ pid: Number(fs.readlinkSync(file)), at: fs.lstatSync(file).mtimeMs })
  } catch (error) {
    if (systemCode(error) !== 'ENOENT') throw error
    return undefined
  }
}
