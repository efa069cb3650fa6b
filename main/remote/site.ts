import type { X509Certificate } from 'node:crypto'
import net from 'node:net'
import os from 'node:os'
import { USUAL_PORT } from '../../preload/contract/remote-settings'
import { Failure } from '../base/failure'

/** Where to listen, as the flags or the settings say. */
export interface WebOptions {
  host?: string
  port?: number
  /** Even on loopback. */
  tls?: boolean
  /** The paths of PEM files. */
  certificate?: string
  key?: string
  behindTunnel?: boolean
  publicUrl?: string
}

/** Where the server listens, and by which names it may be called. */
export interface Site {
  host: string
  port: number
  isLoopback: boolean
  hasTls: boolean
  publicUrl?: URL
  /** The user's own, whose names are the server's too. */
  certificate?: X509Certificate
}

export const LOOPBACK = '127.0.0.1'
const MIN_EXPOSED_TOKEN_CHARS = 16
const EVERY_NETWORK = ['0.0.0.0', '::']

/** Plain HTTP leaves loopback only when the user has said that a tunnel carries it. */
export function planSite(options: WebOptions, ownerToken: string): Site {
  const { tls, certificate, key, behindTunnel } = options
  const host = listenHostOf(options)
  if (key && !certificate) throw new Failure('A key was given with no certificate. Give both, or neither.')
  const isLoopback = isLoopbackName(host)
  // A browser keeps its pairing for one address, port included.
  const port = options.port ?? (isLoopback ? 0 : USUAL_PORT)
  const publicUrl = options.publicUrl ? parsePublicUrl(options.publicUrl) : undefined
  if (/[^ -~]/.test(ownerToken)) throw new Failure('PILOTFISH_TOKEN holds a character that no header can. Use ASCII.')
  if ((!isLoopback || publicUrl || behindTunnel) && ownerToken.length < MIN_EXPOSED_TOKEN_CHARS) {
    throw new Failure(
      `PILOTFISH_TOKEN is too short to guard a shell that others can reach. Give it ${MIN_EXPOSED_TOKEN_CHARS} characters or more, or unset it.`,
    )
  }
  return { host, port, isLoopback, publicUrl, hasTls: Boolean(tls || certificate) || !(isLoopback || behindTunnel) }
}

export function listenHostOf(options: WebOptions): string {
  const host = (options.host ?? LOOPBACK).replace(/^\[(.*)\]$/, '$1').toLowerCase()
  if (net.isIP(host) || /^[a-z\d][\w.-]*$/.test(host)) return host
  throw new Failure(`"${host}" is not an address to listen on. Give one such as 127.0.0.1 or 0.0.0.0, with no port.`)
}

/** The port is left open, so that a tunnel can change it. An IP address is safe, since nobody can rebind one. */
export function isOwnHost({ host, isLoopback, publicUrl, certificate }: Site, header: string): boolean {
  const name = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d+)?$/i.exec(header)?.slice(1).join('').toLowerCase()
  if (!name) return false
  if (isLoopbackName(name) || bracketed(name) === publicUrl?.hostname || certificate?.checkHost(name)) return true
  return !isLoopback && (net.isIP(name) > 0 || [host, ...machineNames()].includes(name))
}

/** A proxy may have added the TLS, and may have rewritten the Host. */
export function isOwnOrigin({ hasTls, publicUrl }: Site, host: string, origin: string): boolean {
  return [`https://${host}`, !hasTls && `http://${host}`, publicUrl?.origin].includes(origin)
}

/** What a device would type to reach the listener, as `scheme://host:port`. */
export function addressOf(scheme: string, host: string, port: number): string {
  return `${scheme}://${bracketed(EVERY_NETWORK.includes(host) ? (networkAddresses()[0] ?? LOOPBACK) : host)}:${port}`
}

export function isLoopbackName(name: string): boolean {
  return name === 'localhost' || name === '::1' || (net.isIPv4(name) && name.startsWith('127.'))
}

export function machineNames(): string[] {
  const name = os.hostname().toLowerCase()
  return [...new Set([name, `${name.replace(/\..*/, '')}.local`])]
}

/** Those of containers' bridges come last, since no phone can reach them. */
export function networkAddresses(): string[] {
  const isBridge = ([name]: [string, unknown]) => Number(/^(docker|br-|bridge|veth|virbr|vmnet|vEthernet)/.test(name))
  return Object.entries(os.networkInterfaces())
    .sort((a, b) => isBridge(a) - isBridge(b))
    .flatMap(([, addresses = []]) => addresses)
    .flatMap(({ address, family, internal }) => (family === 'IPv4' && !internal ? address : []))
}

function bracketed(name: string): string {
  return net.isIPv6(name) ? `[${name}]` : name
}

function parsePublicUrl(text: string): URL {
  try {
    const url = new URL(text)
    if (/^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url
  } catch {
    // The same words fit every fault.
  }
  throw new Failure('The public address must be like https://box.example.net:8443, with nothing after the port.')
}
