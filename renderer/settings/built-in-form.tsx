import './built-in.css'
import { useEffect, useState, type SyntheticEvent } from 'react'
import { BUILT_IN, BUILT_IN_MODELS, namesFile, SMALL_MODELS_CAVEAT } from '../../preload/contract/built-in-models'
import { request } from '../state/connection'
import { useAttempt } from '../state/use-attempt'
import { useRequest } from '../state/use-request'
import { Field } from '../ui/field'
import { bringIntoView } from '../ui/scrolling'
import type { ModelFormProps } from './model-choice'
import { SuggestChoice, useConsent } from './suggest-choice'
import { WeightsCard } from './weights-card'

const REFRESH_MS = 400

/** Downloads one of the catalogue's models, or takes a GGUF file, tries it, and saves it. */
export function BuiltInForm({ initial, wouldSuggest, onSave }: ModelFormProps) {
  const current = initial.baseUrl === BUILT_IN ? initial.name : undefined
  const [file, setFile] = useState(current && namesFile(current) ? current : '')
  const [note, setNote] = useState<string>()
  const { suggests, setAgreed } = useConsent(BUILT_IN, initial.baseUrl)
  const { isPending, error, attempt } = useAttempt()
  // A download may also be another view's, or the command line's.
  const { result: shelf } = useRequest('weights.list', {}, useTicks(REFRESH_MS))

  const connect = (name: string) =>
    attempt(async () => {
      setNote(undefined)
      // Any other path would be read from wherever Pilotfish is next started.
      if (namesFile(name) && !/^(~|[a-z]:)?[\\/]/i.test(name)) throw new Error("Give the file's whole path.")
      const model = { baseUrl: BUILT_IN, name }
      const tested = await request('model.test', model)
      await onSave(model, wouldSuggest ? { 'suggest.useModel': suggests } : {}, tested)
      setNote(tested)
    })
  const submit = (event: SyntheticEvent) => {
    event.preventDefault()
    connect(file.trim().replace(/^(["'])(.*)\1$/, '$2'))
  }

  const status = isPending ? 'Loading the model…' : (error ?? note)
  return (
    <div className="stack">
      <p className="muted">
        It is free, and nothing that you ask leaves this computer. {SMALL_MODELS_CAVEAT} Downloads come from
        huggingface.co.
      </p>
      {wouldSuggest && <SuggestChoice baseUrl={BUILT_IN} value={suggests} onChange={setAgreed} />}
      <ul className="weights-list" aria-label="Models for this computer">
        {shelf &&
          BUILT_IN_MODELS.map((weights) => (
            <WeightsCard
              key={weights.name}
              weights={weights}
              shelf={shelf}
              isInUse={weights.name === current}
              isBusy={isPending}
              onUse={() => connect(weights.name)}
            />
          ))}
      </ul>
      <form className="stack" onSubmit={submit}>
        <Field
          label="Or a GGUF file of your own"
          required
          placeholder="~/models/model.gguf"
          value={file}
          onChange={setFile}
        />
        <div className="buttons">
          <button className="button" disabled={isPending}>
            Use this file
          </button>
        </div>
      </form>
      {status && (
        <p ref={bringIntoView} key={status} className={error ? 'error' : 'muted'} role={error ? 'alert' : 'status'}>
          {status}
        </p>
      )}
    </div>
  )
}

function useTicks(everyMs: number): number {
  const [ticks, setTicks] = useState(0)
  useEffect(() => {
    const timer = setInterval(() => setTicks((count) => count + 1), everyMs)
    return () => clearInterval(timer)
  }, [everyMs])
  return ticks
}
