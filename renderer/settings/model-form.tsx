import './settings.css'
import { useState } from 'react'
import { BUILT_IN } from '../../preload/contract/built-in-models'
import { useRequest } from '../state/use-request'
import { useWorkspace } from '../state/workspace-store'
import { BuiltInForm } from './built-in-form'
import type { ModelFormProps } from './model-choice'
import { ServerForm } from './server-form'

/** Chooses a model: a provider's or a server's, or the built-in one. */
export function ModelForm(props: ModelFormProps) {
  const { overrides } = useWorkspace((state) => state.configuration)
  const [chosen, setBuiltIn] = useState<boolean>()
  const { result: shelf } = useRequest('weights.list', {})
  const isDownloading = Object.values(shelf?.states ?? {}).some(({ kind }) => kind === 'downloading')
  const isBuiltIn = chosen ?? (isDownloading || props.initial.baseUrl === BUILT_IN)
  const option = (label: string, value: boolean) => (
    <button className="button" aria-pressed={isBuiltIn === value} onClick={() => setBuiltIn(value)}>
      {label}
    </button>
  )
  return (
    <div className="stack">
      {overrides.length > 0 && (
        <p className="muted">
          {overrides.join(' and ')} {overrides.length === 1 ? 'is' : 'are'} set, and used in place of what is chosen
          here.
        </p>
      )}

      <div className="buttons model-places" role="group" aria-label="Where the model runs">
        {option('Use a provider or a server', false)}
        {option('Run a model on this computer', true)}
      </div>
      {isBuiltIn ? <BuiltInForm {...props} /> : <ServerForm {...props} />}
    </div>
  )
}
