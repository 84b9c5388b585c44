// The shapes of the exported site's data, for `tsc`.

interface PythonRequest {
  path: string;
  body: string | Blob;
  visitor: string;
}
/** The HTTP status, and the JSON. */
type PythonReply = [number, string];

type WorkerFailure = "offline" | "died" | "unable";
/** A message from a worker has one of these. */
interface WorkerNews {
  /** Of its files, that have arrived. */
  share?: number;
  /** Sent when it is ready. */
  lock?: string;
  reply?: PythonReply;
  failure?: WorkerFailure;
}

interface FirstReplies {
  scene: Scene;
  view: { fit?: unknown };
  panels?: Record<string, object>;
}

interface Pyodide {
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, content: Uint8Array, options: object): void;
  };
  pyimport(name: "importlib"): { invalidate_caches(): void };
  pyimport(name: "knn_playground.site.worker"): {
    answer(
      path: string,
      body: string | Uint8Array,
      visitor: string,
    ): { toJs(): PythonReply; destroy(): void };
    dash_client(): { destroy(): void };
  };
}

declare const SITE: { version: string; files: string[] };
interface OfflineWorker {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(
    type: string,
    listener: (event: {
      request: Request;
      waitUntil(work: Promise<unknown>): void;
      respondWith(response: Promise<Response>): void;
    }) => void,
  ): void;
}
