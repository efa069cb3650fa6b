import type { ReactNode } from 'react'
import type { Step } from '../../preload/contract/conversation'
import { Markdown } from '../markdown/markdown'
import { formatDuration } from '../ui/duration'
import { DiffCounts } from './diff-view'
import { StepRow } from './step-row'

export function GoalStep({ step, actions }: { step: Step; actions?: ReactNode }) {
  switch (step.kind) {
    case 'ran': {
      const failure = step.exitCode ? `exit ${step.exitCode} · ` : ''
      return (
        <StepRow
          status={failure ? 'failed' : 'done'}
          actions={actions}
          aside={failure + formatDuration(step.durationMs)}
          remark={step.keys && `Ended after the agent typed ${step.keys}`}
        >
          <code>{step.command}</code>
        </StepRow>
      )
    }
    case 'running':
      return (
        <StepRow status="ongoing" actions={actions} aside={step.isBackground ? 'in the background' : 'went on running'}>
          <code>{step.command}</code>
        </StepRow>
      )
    case 'interrupted':
      return (
        <StepRow status="skipped" actions={actions} aside="interrupted">
          <code>{step.command}</code>
        </StepRow>
      )
    case 'edited':
      return (
        <StepRow status="done" actions={actions}>
          {step.isNew ? 'Created' : 'Edited'} <code>{step.path}</code> <DiffCounts {...step} />
        </StepRow>
      )
    case 'looked':
      return (
        <StepRow status="done" actions={actions}>
          Read {step.at}
        </StepRow>
      )
    case 'sent-keys':
      return (
        <StepRow status="done" actions={actions}>
          Typed <code>{step.keys}</code>
        </StepRow>
      )
    case 'declined':
    case 'failed':
      return (
        <StepRow
          status="skipped"
          actions={actions}
          aside={step.kind === 'failed' ? 'not done' : 'declined'}
          remark={step.reason}
        >
          <code>{step.subject}</code>
        </StepRow>
      )
    case 'cut-off':
      return (
        <StepRow
          status="fault"
          actions={actions}
          aside="perhaps done"
          remark="Pilotfish closed before this had a result."
        >
          <code>{step.subject}</code>
        </StepRow>
      )
    case 'rejected':
      return <StepRow status="fault" actions={actions} remark={step.reason} />
    case 'asked':
      return (
        <>
          <Markdown text={step.question} />
          <p className="user-message">{step.answer}</p>
        </>
      )
    case 'finished':
      return (
        <section className="goal-end" data-success={step.success}>
          <h3>{step.success ? 'Goal reached' : 'Goal not reached'}</h3>
          <Markdown text={step.summary} />
          {step.checked && <p className="muted">Checked: {step.checked}</p>}
        </section>
      )
    case 'skipped':
      return null
  }
}
