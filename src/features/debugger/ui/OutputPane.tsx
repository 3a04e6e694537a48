import { type ReactNode, useState } from 'react';
import type { Size } from '../../../common/pane.ts';
import { createLine } from '../../../common/text.ts';
import type { Transcript } from '../../../game/transcript.ts';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';
import { TranscriptPane } from '../../transcript/ui/TranscriptPane.tsx';

interface OutputPaneProps {
  readonly transcript: Transcript;
  /** Output after the last newline, which `transcript` does not contain yet. */
  readonly partialLine: string;
  readonly rows: number;
}

export function OutputPane({ transcript, partialLine, rows }: OutputPaneProps): ReactNode {
  const [size, setSize] = useState<Size>();
  return (
    <>
      <TranscriptPane title="Output" transcript={transcript} rows={partialLine ? rows - 1 : rows} />
      {partialLine !== '' && (
        <Pane hasHeader={false} rows={1} onResize={setSize}>
          {size && <Lines lines={[createLine(partialLine.slice(-size.width))]} />}
        </Pane>
      )}
    </>
  );
}
