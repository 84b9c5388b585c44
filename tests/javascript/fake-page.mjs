// The little of a browser that the store and the address need. Import this before them.

export const FIRST_SCENE = {
  v: 1,
  data: { kind: "generated", name: "blobs" },
  points: null,
  queries: [],
  model: { k: 5, weighted: false },
  controls: null,
  concealed: false,
  teaching: { title: "", guess_first: false },
  lesson: null,
};

const start = { textContent: JSON.stringify({ page: "playground", scene: FIRST_SCENE }) };
const window = new EventTarget();

Object.assign(globalThis, {
  document: { getElementById: () => start },
  location: new URL("http://127.0.0.1/?embed"),
  history: {
    replaceState(_state, _title, address) {
      location.href = new URL(address, location).href;
    },
  },
  addEventListener: window.addEventListener.bind(window),
  FileReader: class {
    async readAsDataURL(blob) {
      this.result = `data:;base64,${btoa(String.fromCharCode(...new Uint8Array(await blob.arrayBuffer())))}`;
      this.onload();
    }
  },
});

/** As when a visitor pastes a link into the address bar. */
export function goToFragment(fragment) {
  location.hash = fragment;
  window.dispatchEvent(new Event("hashchange"));
}
