import { useEffect, useState } from 'react'
import { isForThePrompt } from '../../preload/contract/code-languages'
import { useIsViewOnly } from '../state/access'
import { request } from '../state/connection'
import { activeTab, showFailure, showTerminal } from '../state/view-store'
import { CopyButton } from '../ui/copy-button'
import type { Token } from './highlight'

export function CodeBlock({ code, language }: { code: string; language: string }) {
  const tokens = useHighlighting(code, language)
  const isViewOnly = useIsViewOnly()
  const insert = () => {
    const tab = activeTab()
    if (tab) request('terminal.insert', { paneId: tab.paneId, text: code }).then(showTerminal, showFailure)
  }
  return (
    <div className="code-block">
      <pre>
        {tokens?.map(({ content, color }, index) => (
          <span key={index} style={{ color }}>
            {content}
          </span>
        )) ?? code}
      </pre>
      <div className="buttons">
        <CopyButton className="pill" label="Copy" read={() => code} onFailure={showFailure} />
        {isForThePrompt(language) && !isViewOnly && (
          <button className="pill accent" title="Put this on the command line, without running it" onClick={insert}>
            Insert
          </button>
        )}
      </div>
    </div>
  )
}

/** While code streams in, the part already coloured stays so, and the rest is plain until its turn. */
function useHighlighting(code: string, language: string): Token[] | undefined {
  const [done, setDone] = useState<{ code: string; tokens: Token[] }>()
  useEffect(() => {
    let isCurrent = true
    const colour = async () => {
      const { highlight } = await import('./highlight')
      const tokens = await highlight(code, language)
      if (tokens && isCurrent) setDone({ code, tokens })
    }
    // Without colours the code is still all there, so a failure is not worth a message.
    const timer = setTimeout(() => void colour().catch(console.error), 50)
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [code, language])
  return done && code.startsWith(done.code) ? [...done.tokens, { content: code.slice(done.code.length) }] : undefined
}
