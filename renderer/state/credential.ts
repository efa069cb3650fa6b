import { z } from 'zod'
import { PAIR_PATH } from '../../preload/contract/remote'
import { deviceName } from './device-name'

/** Why this page is not let in. */
export interface Refusal {
  title: string
  advice: string
}

/** A token to try, if there is one, and what to say if that is refused or there is none. */
interface Credential {
  token: string | null
  refusal: Refusal
}

/** The owner's lasts as long as the browser's tab, and a device's until it is revoked. */
const OWNER_TOKEN = 'token'
const DEVICE_TOKEN = 'device-token'

const HOW_TO_PAIR = 'On your computer, open Remote access in Pilotfish, choose "Pair a device" and scan the code.'
const OR_OWN = 'open the whole address that "pilotfish serve" printed.'

const answerSchema = z.object({ token: z.string().optional(), error: z.string().optional() })

/** Moves a token or a pairing code out of the address bar, where it would be seen and bookmarked. */
export async function findCredential(): Promise<Credential> {
  const fragment = new URLSearchParams(location.hash.slice(1))
  const [given, code] = [fragment.get('token'), fragment.get('pair')]
  if (location.hash) history.replaceState(null, '', location.pathname)
  if (given) sessionStorage.setItem(OWNER_TOKEN, given)
  const failure = code ? await pair(code) : undefined

  const own = sessionStorage.getItem(OWNER_TOKEN)
  // A device that opens its used link again is still paired.
  const token = own ?? localStorage.getItem(DEVICE_TOKEN)
  if (failure) return { token, refusal: failure }
  if (own) return { token, refusal: { title: 'This page has no valid token', advice: `To get in, ${OR_OWN}` } }
  if (token) return { token, refusal: { title: 'This device is no longer paired', advice: HOW_TO_PAIR } }
  return { token, refusal: { title: 'This device is not paired', advice: `${HOW_TO_PAIR} Or ${OR_OWN}` } }
}

/** The owner's token ends with its server. True if the page is a paired device too, and can try again as that. */
export function fallBackToDevice(): boolean {
  const canFallBack = sessionStorage.getItem(OWNER_TOKEN) !== null && localStorage.getItem(DEVICE_TOKEN) !== null
  if (canFallBack) sessionStorage.removeItem(OWNER_TOKEN)
  return canFallBack
}

async function pair(code: string): Promise<Refusal | undefined> {
  const response = await fetch(PAIR_PATH, {
    method: 'POST',
    headers: { Authorization: `Bearer ${encodeURIComponent(code)}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({
      name: deviceName(navigator.userAgent),
      replaces: localStorage.getItem(DEVICE_TOKEN) ?? undefined,
    }),
  }).catch(() => undefined)
  const { token, error } = answerSchema.safeParse(await response?.json().catch(() => undefined)).data ?? {}
  if (response?.status === 401)
    return { title: 'This code is used or has expired', advice: `A code works only once. ${HOW_TO_PAIR}` }
  if (!token) return { title: 'Pairing failed', advice: error ?? 'Pilotfish did not answer. Scan the code again.' }
  localStorage.setItem(DEVICE_TOKEN, token)
  sessionStorage.removeItem(OWNER_TOKEN)
  return undefined
}
