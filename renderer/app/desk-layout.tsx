import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels'
import type { PaneInfo } from '../../preload/contract/pane'
import { ChatPanel } from '../chat/chat-panel'
import { focusTerminal, useView } from '../state/view-store'
import { StatusBar } from './status-bar'
import { Terminals } from './terminals'
import { TitleBar } from './title-bar'

const PANEL_IDS = ['terminals', 'chat']
/** In a small window, still enough for an approval's buttons. */
const FIRST_WIDTH = window.innerWidth < 1000 ? 320 : '32%'

/** The terminals, with the panel beside them. */
export function DeskLayout({ pane }: { pane?: PaneInfo }) {
  const isPanelOpen = useView((state) => state.isPanelOpen)
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id: 'widths-1',
    panelIds: PANEL_IDS,
    onlySaveAfterUserInteractions: true,
  })
  return (
    <div className="app">
      <TitleBar />
      <Group className="workspace" defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
        <Panel id="terminals">
          <Terminals />
        </Panel>
        {isPanelOpen && pane && (
          <>
            <Separator className="divider" aria-label="Width of the panel" onPointerUp={focusTerminal} />
            <Panel
              id="chat"
              defaultSize={FIRST_WIDTH}
              minSize={220}
              maxSize="48%"
              groupResizeBehavior="preserve-pixel-size"
            >
              <ChatPanel pane={pane} />
            </Panel>
          </>
        )}
      </Group>
      <StatusBar pane={pane} />
    </div>
  )
}
