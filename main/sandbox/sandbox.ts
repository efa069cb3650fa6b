import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { Failure } from '../base/failure'
import type { Host } from '../base/host'
import { isInside } from '../base/paths'
import { stripControls, summarise } from '../base/text'
import type { Confinement } from '../shell/confinement'
import { findProgram } from '../shell/locate'
import { bubblewrap } from './bubblewrap'
import { bubblewrapArguments } from './bubblewrap-arguments'
import { eventualPathOf } from './disk'
import { accessTo, type Access } from './rules'
import { SANDBOX_EXEC, seatbelt } from './seatbelt'
import { seatbeltArguments } from './seatbelt-profile'
import { surveyRules } from './survey'

export interface Bounds {
  /** The clone, as a real path. */
  writable: string
  hasNetwork: boolean
}

export interface Sandbox {
  name: 'bubblewrap' | 'Seatbelt'
  confine(bounds: Bounds): Confinement
  /** These two are for the agent's file tools, which run unconfined. They agree with what a confined shell finds. */
  mayRead(realPath: string, bounds: Bounds): boolean
  mayWrite(realPath: string, bounds: Bounds): boolean
}

const PROBE_TIMEOUT_MS = 10_000
/** To the file tools these would show Pilotfish's own process and the host's devices. */
const KERNEL_FOLDERS = ['/proc', '/sys', '/dev']

/** Tries the platform's sandbox for real. Throws a Failure that says why there is none, and what to do. */
export async function findSandbox(host: Host): Promise<Sandbox> {
  if (host.platform === 'linux') return findBubblewrap(host)
  if (host.platform === 'darwin') return findSeatbelt(host)
  const remedy = host.platform === 'win32' ? 'Run Pilotfish inside WSL 2, or run' : 'Run'
  throw new Failure(`Isolated goals need the sandbox of Linux or macOS. ${remedy} the goal without isolation.`)
}

async function findBubblewrap(host: Host): Promise<Sandbox> {
  const file = findProgram('bwrap', host)
  if (!file) {
    throw new Failure('Isolated goals need bubblewrap, which is not installed. Install the package "bubblewrap".')
  }
  const complaint = await probe(file, bubblewrapArguments({ rules: [], standIns: [], hasNetwork: false, cwd: '/' }))
  if (complaint) {
    throw new Failure(
      `bubblewrap cannot make a sandbox here (${complaint}). It needs user namespaces: allow them with sysctl, ` +
        'with an AppArmor profile for bwrap on Ubuntu, or in the settings of the container.',
    )
  }
  return sandbox('bubblewrap', host, ({ writable, hasNetwork }) =>
    bubblewrap(file, () => surveyRules(writable, host), hasNetwork, host),
  )
}

async function findSeatbelt(host: Host): Promise<Sandbox> {
  if (!fs.existsSync(SANDBOX_EXEC)) {
    throw new Failure(`Isolated goals need ${SANDBOX_EXEC}, which this system lacks. Run the goal without isolation.`)
  }
  const complaint = await probe(SANDBOX_EXEC, seatbeltArguments([{ path: '/var/empty', access: 'write' }], true))
  if (complaint) {
    throw new Failure(`Seatbelt cannot make a sandbox here (${complaint}). Start Pilotfish outside any other sandbox.`)
  }
  return sandbox('Seatbelt', host, ({ writable, hasNetwork }) =>
    seatbelt(() => surveyRules(writable, host), writable, hasNetwork),
  )
}

/** Resolves to what went wrong, if anything did. */
function probe(file: string, args: string[]): Promise<string | undefined> {
  return new Promise((resolve) => {
    execFile(
      file,
      [...args, '/bin/sh', '-c', ':'],
      { cwd: '/', env: {}, timeout: PROBE_TIMEOUT_MS },
      (error, _, said) =>
        resolve(error ? summarise(stripControls(said).trim(), 200) || 'it gave no reason' : undefined),
    )
  })
}

function sandbox(name: Sandbox['name'], host: Host, confine: Sandbox['confine']): Sandbox {
  // A Mac's disk ignores case, and has a second way to every folder that resolving links does not undo.
  const fold = (file: string) =>
    host.platform === 'darwin' ? file.toLowerCase().replace(/^\/system\/volumes\/data(?=\/)/, '') : file
  const access = (realPath: string, { writable }: Bounds): Access => {
    const file = fold(path.resolve('/', realPath))
    const rules = surveyRules(writable, host).map((rule) => ({ ...rule, path: fold(rule.path) }))
    const found = accessTo(file, rules)
    return found === 'read' && KERNEL_FOLDERS.some((folder) => isInside(file, folder)) ? 'hidden' : found
  }
  const mayRead = (realPath: string, bounds: Bounds) => ['read', 'write'].includes(access(realPath, bounds))
  return {
    name,
    mayRead,
    mayWrite: (realPath, { writable }) => isInside(path.resolve('/', realPath), writable),
    confine(bounds) {
      const confinement = confine(bounds)
      // A shell that is started again may last have been in a folder that only the old sandbox had.
      const reachable = (cwd: string) => (mayRead(eventualPathOf(cwd), bounds) ? cwd : bounds.writable)
      return {
        depth: confinement.depth,
        wrap: (program, mailbox) => confinement.wrap({ ...program, cwd: reachable(program.cwd) }, mailbox),
      }
    },
  }
}
