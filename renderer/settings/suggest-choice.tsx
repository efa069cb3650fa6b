import { useState } from 'react'
import { BUILT_IN } from '../../preload/contract/built-in-models'
import { namesThisComputer } from '../../preload/contract/models'
import { useWorkspace } from '../state/workspace-store'
import { originOf } from './key-field'

export function isOnThisComputer(baseUrl: string): boolean {
  const origin = originOf(baseUrl)
  return baseUrl === BUILT_IN || (!!origin?.startsWith('http') && namesThisComputer(new URL(origin).hostname))
}

/** Whether a model at `baseUrl` would suggest: as the user says, or as before on the same server, or else only if it is local. */
export function useConsent(baseUrl: string, formerUrl: string) {
  const [agreed, setAgreed] = useState<boolean>()
  const former = useWorkspace(({ configuration }) => configuration.settings['suggest.useModel'])
  const isSameServer = (originOf(baseUrl) ?? baseUrl) === (originOf(formerUrl) ?? formerUrl)
  return { suggests: agreed ?? (isSameServer ? former : isOnThisComputer(baseUrl)), setAgreed }
}

/** Suggestions send what is only half typed, so that is agreed to for each server. */
export function SuggestChoice({
  baseUrl,
  value,
  onChange,
}: {
  baseUrl: string
  value: boolean
  onChange: (value: boolean) => void
}) {
  if (!originOf(baseUrl) && baseUrl !== BUILT_IN) return null
  const option = (isOn: boolean, label: string) => (
    <label className="tick">
      <input type="radio" name="suggest" checked={value === isOn} onChange={() => onChange(isOn)} />
      {label}
    </label>
  )
  return (
    <fieldset className="choice">
      <legend>Should it also suggest as you type?</legend>
      {option(false, 'No, suggest from my history only')}
      {option(
        true,
        isOnThisComputer(baseUrl)
          ? 'Yes, on this computer, which keeps the model in memory'
          : `Yes, and send half-typed lines to ${new URL(baseUrl).host}`,
      )}
    </fieldset>
  )
}
