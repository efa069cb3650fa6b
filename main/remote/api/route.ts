import { z } from 'zod'
import { Malformed, messageOf, NotFound } from '../../base/failure'
import type { Visitor } from '../../workspace/credentials'
import type { Pane } from '../../workspace/pane'
import { checked, type View } from '../../workspace/view'
import type { Workspace } from '../../workspace/workspace'

export const MAX_BODY_BYTES = 4_000_000

/** One request, past the gate. What it asks through `view` is held to its access and to the contract. */
export interface Call {
  workspace: Workspace
  view: View
  visitor: Visitor
  /** The path's `:id`. */
  id: string
  /** The invitation's, on the route for pairing. */
  code?: string
  /** Aborts when the client has gone. */
  signal: AbortSignal
}

/** What the router and the OpenAPI file are both made from. */
interface Outline {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE'
  path: string
  summary: string
  query?: z.ZodType
  /** JSON, unless `takesBytes`. */
  body?: z.ZodType
  takesBytes?: boolean
  /** The schema of its JSON, or the media types that it answers with. */
  result: z.ZodType | string[]
  status?: 201
  /** Its credential is an invitation's code. */
  isForPairing?: boolean
}

export interface Route extends Outline {
  answer(call: Call, query: unknown, body: Buffer): Promise<Response>
}

type Made<Result> = Result extends z.ZodType ? z.input<Result> : Response

/** Ties a handler's types to the route's schemas, and checks the query and the body before it runs. */
export function route<Result extends Outline['result'], Query = undefined, Body = undefined>(
  outline: Omit<Outline, 'query' | 'body' | 'result'> & {
    query?: z.ZodType<Query>
    body?: z.ZodType<Body>
    result: Result
  },
  handle: (call: Call & { query: Query; body: Body; bytes: Buffer }) => Made<Result> | Promise<Made<Result>>,
): Route
export function route(
  outline: Outline,
  handle: (call: Call & { query: unknown; body: unknown; bytes: Buffer }) => unknown,
): Route {
  return {
    ...outline,
    async answer(call, given, bytes) {
      if (outline.path.startsWith(PANE)) paneOf(call)
      const query = checked(outline.query ?? z.strictObject({}), given, 'The query')
      const body = outline.body && checked(outline.body, parseBody(bytes), 'The body')
      const made = await handle({ ...call, query, body, bytes })
      if (made instanceof Response) return made
      const headers = { 'Content-Type': 'application/json' }
      return new Response(`${JSON.stringify(made)}\n`, { status: outline.status, headers })
    },
  }
}

export const PANE = '/api/panes/:id'

export function paneOf({ workspace, id }: Pick<Call, 'workspace' | 'id'>): Pane {
  const pane = workspace.findPane(id)
  if (!pane) throw new NotFound('No open pane has that id. GET /api/panes lists them.')
  return pane
}

/** The answer of a route that has nothing to tell. */
export const done = z.object({ ok: z.literal(true) })
export const DONE = { ok: true } as const

/** A whole number in a query. */
export const count = z
  .string()
  .regex(/^\d{1,9}$/, 'must be a whole number')
  .transform(Number)

/** Whatever its Content-Type, since `curl -d` sends a wrong one. Windows PowerShell writes files with a BOM, or in UTF-16. */
function parseBody(bytes: Buffer): unknown {
  try {
    const text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8', { fatal: true }).decode(bytes)
    return text.trim() ? JSON.parse(text) : {}
  } catch (error) {
    throw new Malformed(`The body is not JSON in UTF-8 (${messageOf(error)}).`)
  }
}
