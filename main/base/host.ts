import os from 'node:os'
import path from 'node:path'
import { forkHelper, type Helper, type HelperListeners, type StartHelper } from './helper'

export type Environment = Record<string, string | undefined>

/** What the engine is told about where it runs, so that a test can give it another home, environment or platform. */
export interface Host {
  /** The folder that holds `assets/` and `dist/`. */
  appRoot: string
  env: Environment
  home: string
  platform: NodeJS.Platform
  /** In place of Node's own way. */
  startHelper?: StartHelper
}

export function currentHost(appRoot: string): Host {
  return { appRoot, env: { ...process.env }, home: os.homedir(), platform: process.platform }
}

/** `name` is that of a script in `dist/`. */
export function startHelper(host: Host, name: string, listeners: HelperListeners): Helper {
  return (host.startHelper ?? forkHelper)(path.join(host.appRoot, 'dist', `${name}.js`), host.env, listeners)
}
