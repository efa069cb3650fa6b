import { once } from 'node:events'
import type net from 'node:net'
import { Failure, messageOf, systemCode } from '../base/failure'

const WHY_NOT: Record<string, string> = {
  EADDRINUSE: 'another program is using it. Choose another port',
  EACCES: 'this user may not. Choose a port above 1023',
  EADDRNOTAVAIL: "that address is not this machine's. Choose one that is",
  ENOTFOUND: 'no such name is known. Choose an address of this machine',
}

/** Returns the port that it got. `service` is named in the Failure that says why it got none. */
export async function listen(
  server: net.Server,
  { host, port }: { host: string; port: number },
  service?: string,
): Promise<number> {
  try {
    await once(server.listen(port, host), 'listening')
  } catch (error) {
    const cause = WHY_NOT[systemCode(error) ?? ''] ?? messageOf(error)
    throw new Failure(`Could not listen${service ? ` for ${service}` : ''} on port ${port} of ${host}: ${cause}.`)
  }
  const address = server.address()
  return (typeof address === 'object' && address?.port) || port
}
