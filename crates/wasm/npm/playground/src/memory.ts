// Keeps the state in the address, which can be shared, and in the tab's storage, which is written at once.

import { through } from './compression.ts';
import { type State, stateFrom } from './state.ts';

const LINK_VERSION = 1;
const DRAFT_KEY = 'glsl-opt draft';

let saves = 0;

/** A draft counts only under the address that it was made at, so that a link still opens as it was sent. */
export function saveDraft(state: State): void {
  saves++;
  try {
    sessionStorage.setItem(DRAFT_KEY, JSON.stringify({ ...state, hash: location.hash }));
  } catch {
    // The storage is full or forbidden, and the address follows soon.
  }
}

function readDraft(): State | undefined {
  try {
    const draft = JSON.parse(sessionStorage.getItem(DRAFT_KEY) ?? 'null');
    return draft?.hash === location.hash ? stateFrom(draft) : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the link. The state goes after `#`, which browsers never send to a server. */
export async function saveLink(state: State): Promise<string> {
  const [save, { hash }] = [saves, location];
  const bytes = await through(JSON.stringify({ version: LINK_VERSION, ...state }), new CompressionStream('deflate'));
  const link = new URL(`#${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}`, location.href);
  if (save === saves && hash === location.hash) {
    history.replaceState(null, '', link);
    saveDraft(state);
  }
  return link.href;
}

async function readLink(): Promise<State | 'damaged'> {
  try {
    const bytes = Uint8Array.from(atob(decodeURIComponent(location.hash.slice(1))), (letter) => letter.charCodeAt(0));
    const stored = JSON.parse(new TextDecoder().decode(await through(bytes, new DecompressionStream('deflate'))));
    return stored.version === LINK_VERSION ? stateFrom(stored) : 'damaged';
  } catch {
    return 'damaged';
  }
}

/** `undefined` on a first visit. */
export async function recall(): Promise<State | 'damaged' | undefined> {
  return readDraft() ?? (location.hash ? readLink() : undefined);
}
