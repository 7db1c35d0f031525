import { Action } from '../components/controls.tsx';
import { CopyableLink, linkTo, ShareButton } from '../components/share.tsx';
import { reading } from './draft.ts';
import { designOf, fileNameOf, fileOf } from './file.ts';
import { toLink } from './link.ts';

/** Safari may still be reading the file for a while after the click. */
const DOWNLOAD_MS = 60_000;

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

export const KeepIt = () => (
  <section class="card">
    <h2>Share or save it</h2>
    <Ways />
  </section>
);

function Ways() {
  const { rules, obstacle } = reading.value;
  if (obstacle || !rules) return <p class="quiet">{obstacle}</p>;
  const tidied = designOf(rules);
  const link = linkTo(`#/design/${toLink(tidied)}`);
  const save = () => download(fileNameOf(rules), `${JSON.stringify(fileOf(tidied), null, 2)}\n`);
  return (
    <>
      <CopyableLink label="Link to this design" link={link} carries="this design" />
      <p class="quiet">The link holds the whole game as it is now. Nothing is stored on the server.</p>
      <ShareButton text="I made up a game." link={link} />
      <Action onClick={save}>Save as a rule file</Action>
    </>
  );
}
