import { Problem } from '../components/controls.tsx';
import designerUrl from '../designer/designer.tsx?part';
import { lazyPart } from '../state/lazy.ts';

const designer = lazyPart<typeof import('../designer/designer.tsx')>(designerUrl);

export function DesignScreen({ argument }: { argument?: string }) {
  const { value: part, problem } = designer.loaded;
  if (part) return <part.Designer argument={argument} />;
  return (
    <>
      <h1 class="caption">Opening the designer…</h1>
      <Problem text={problem} />
    </>
  );
}
