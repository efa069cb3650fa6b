import { z } from 'zod'
import { debugSchema, MAX_PROFILE_SECONDS } from '../../../preload/contract/debug'
import { deviceAccess, deviceSchema, invitationSchema, PAIR_PATH } from '../../../preload/contract/remote'
import { Failure } from '../../base/failure'
import { Refusal } from '../refusal'
import { count, DONE, done, route } from './route'

const access = deviceAccess.describe('A device with `view` may only read.')

export const SERVER_ROUTES = [
  route(
    {
      method: 'GET',
      path: '/api/logs',
      summary: "Read the newest megabyte of Pilotfish's log",
      result: ['text/plain'],
    },
    async ({ view }) =>
      new Response(await view.call('debug.readLog', {}), { headers: { 'Content-Type': 'text/plain; charset=utf-8' } }),
  ),

  route(
    {
      method: 'GET',
      path: '/api/debug',
      summary: 'Read versions, memory and event-loop delay',
      query: z.strictObject({
        profile: count
          .refine(
            (seconds) => seconds >= 1 && seconds <= MAX_PROFILE_SECONDS,
            `must be from 1 to ${MAX_PROFILE_SECONDS}`,
          )
          .optional()
          .describe(`Also record a CPU profile for this many seconds, up to ${MAX_PROFILE_SECONDS}.`),
      }),
      result: debugSchema,
    },
    ({ view, query }) => view.call('debug.read', { profileSeconds: query.profile }),
  ),

  route(
    {
      method: 'POST',
      path: '/api/invitations',
      summary: 'Make a pairing code, in place of any earlier one. It works once, within five minutes',
      body: z.strictObject({ access: access.default('control') }),
      result: invitationSchema,
      status: 201,
    },
    ({ view, body }) => view.call('remote.invite', body),
  ),

  route(
    {
      method: 'POST',
      path: PAIR_PATH,
      summary: 'Exchange a pairing code, sent as the bearer token, for a token that lasts until it is revoked',
      isForPairing: true,
      body: z.strictObject({
        name: z.string().max(1000).default(''),
        replaces: z
          .string()
          .max(1000)
          .optional()
          .describe('A token that the device already has, which is then revoked.'),
      }),
      result: z.object({ id: z.string(), token: z.string() }),
      status: 201,
    },
    ({ workspace, code = '', body }) => {
      const device = workspace.reach.credentials.pair(code, body.name, body.replaces)
      if (!device) throw new Refusal(401, 'Another device has just used that pairing code. Make a new one.')
      return device
    },
  ),

  route(
    { method: 'GET', path: '/api/devices', summary: 'List the paired devices', result: z.array(deviceSchema) },
    ({ workspace, view }) => {
      view.insist('remote.revoke')
      const { devices, problem } = workspace.reach.state
      if (problem) throw new Failure(problem)
      return devices
    },
  ),

  route(
    {
      method: 'PATCH',
      path: '/api/devices/:id',
      summary: "Change a device's access",
      body: z.strictObject({ access }),
      result: done,
    },
    async ({ view, id, body }) => {
      await view.call('remote.setAccess', { id, ...body })
      return DONE
    },
  ),

  route(
    { method: 'DELETE', path: '/api/devices/:id', summary: 'Revoke a device', result: done },
    async ({ view, id }) => {
      await view.call('remote.revoke', { id })
      return DONE
    },
  ),
]
