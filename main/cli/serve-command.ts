import path from 'node:path'
import { InvalidArgumentError, Option, type Command } from 'commander'
import { renderUnicodeCompact } from 'uqr'
import { deviceAccess, type DeviceAccess } from '../../preload/contract/remote'
import { USUAL_SSH_PORT } from '../../preload/contract/remote-settings'
import { Emitter } from '../base/event'
import { Failure } from '../base/failure'
import type { Host } from '../base/host'
import { onRequestToEnd } from '../base/signals'
import { waitFor } from '../base/wait'
import { RemoteAccess, type RemoteOptions } from '../remote/remote-access'
import { keepLog } from '../storage/log-file'
import { addShellFlags, addVerboseFlag, toWorkspaceOptions, type LaunchFlags } from './launch-options'
import type { Reach } from '../workspace/reach'
import { Workspace } from '../workspace/workspace'
import { checkedOptions } from './checked-options'

export interface ServeFlags extends LaunchFlags, Omit<RemoteOptions, 'certificate' | 'sshPort'> {
  cert?: string
  ssh?: number
  pair?: DeviceAccess
}

export function addServeFlags(command: Command): Command {
  return addVerboseFlag(addShellFlags(command))
    .option('--port <n>', 'the port to listen on (default: a free one on loopback, and otherwise 7420)', parsePort)
    .option('--host <address>', 'the address to listen on; any but loopback gets TLS (default: 127.0.0.1)')
    .option('--tls', 'use TLS even on loopback')
    .option('--cert <file>', 'your TLS certificate, in place of a generated one')
    .option('--key <file>', "that certificate's key")
    .option('--behind-tunnel', 'serve plain HTTP on any address, because a tunnel or a proxy encrypts it')
    .option('--public-url <url>', 'the address that devices open, if it differs')
    .addOption(
      new Option('--ssh [port]', 'let authorised keys attach to a pane')
        .preset(String(USUAL_SSH_PORT))
        .argParser(parsePort),
    )
    .option('--authorized-keys <file>', 'those keys (default: ~/.ssh/authorized_keys)')
    .addOption(
      new Option('--pair [access]', 'show a one-time QR code for a phone')
        .choices(deviceAccess.options)
        .preset('control'),
    )
}

/** Serves until a signal ends it or, given a `command`, until that ends. */
export async function serve(flags: ServeFlags, host: Host, command?: string[]): Promise<number> {
  keepLog(host, flags.verbose)
  const workspace = new Workspace(host, checkedOptions(flags, host))
  const access = new RemoteAccess(workspace)
  const ended = new Emitter()
  const hasEnded = waitFor(ended.event, () => true)
  let hasWarned = false
  const stopListening = onRequestToEnd((signal) => {
    const work = workspace.workInProgress()
    // Only a person at a terminal can be asked. Anything else that sends a signal means it.
    if (signal !== 'SIGINT' || !process.stdin.isTTY || !work || hasWarned) return ended.emit()
    hasWarned = true
    console.error(`\nStill running: ${work}. Press Ctrl-C again to end it and quit.`)
  })
  try {
    await access.apply(toRemoteOptions(flags, host))
    const announcement = describeReach(workspace.reach, flags.pair)
    if (command) workspace.onEmpty(() => ended.emit())
    await workspace.launcher.prepare()
    workspace.openTab({ command, cwd: flags.cwd ? workspace.startFolder : undefined })
    console.log(announcement)
    await hasEnded
    return 0
  } finally {
    await access.apply()
    await workspace.close()
    stopListening()
  }
}

function toRemoteOptions(flags: ServeFlags, host: Host): RemoteOptions {
  const { port, tls, behindTunnel, publicUrl } = flags
  const file = (given?: string) => given && path.resolve(toWorkspaceOptions({}, host).cwd, given)
  if (flags.authorizedKeys && flags.ssh === undefined) throw new Failure('--authorized-keys needs --ssh. Add it.')
  return {
    ...{ host: flags.host, port, tls, behindTunnel, publicUrl, sshPort: flags.ssh },
    ...{ certificate: file(flags.cert), key: file(flags.key), authorizedKeys: file(flags.authorizedKeys) },
  }
}

/** Throws a Failure if the page is not being served. SSH is an extra, so its failure is only told. */
function describeReach(reach: Reach, pair?: DeviceAccess): string {
  const lines = [`Pilotfish is at ${reach.ownerUrl}`]
  const { web, ssh, problem } = reach.state
  if (web.kind === 'on' && web.fingerprint) lines.push(`Its certificate's SHA-256 fingerprint is ${web.fingerprint}`)
  if (ssh.kind === 'on') lines.push(`SSH is at ${ssh.address}, with the host key ${ssh.fingerprint}`)
  if (ssh.kind === 'failed') lines.push(`SSH did not start. ${ssh.reason}`)
  if (problem) lines.push(`No paired device can get in. ${problem}`)
  if (!pair) return lines.join('\n')
  const { url } = reach.invite(pair)
  // Light on dark whatever the terminal's colours are, since the blocks stand for the code's light parts.
  const code = renderUnicodeCompact(url, { border: 2 }).replace(
    /^.+/gm,
    process.stdout.isTTY && process.stdout.hasColors() ? '\x1b[97;40m$&\x1b[m' : '$&',
  )
  lines.push(code, `To pair one device within five minutes, scan that or open ${url}`)
  if (web.kind === 'on' && web.isLocalOnly)
    lines.push('Only this machine can reach that address. For a phone, add --host 0.0.0.0.')
  return lines.join('\n')
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.')
  return Number(text)
}
