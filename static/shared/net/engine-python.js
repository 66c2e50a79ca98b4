// Downloading and starting Pyodide with our packages, inside the engine's worker.

// The rest of the bar is for starting Python and loading our code.
const DOWNLOAD_SHARE = 0.7;
const STARTED_SHARE = 0.85;
const UNPACK = `
import io, lzma, sys, zipfile

def unpack(archive):
    zipfile.ZipFile(io.BytesIO(lzma.decompress(archive.to_bytes()))).extractall("/packages")
    sys.path.append("/packages")

unpack`;

/** @typedef {{folder: string, bytes: number, runtime: object}} Manifest */

/**
 * Pyodide fetches its own files and tells nothing of it, so the worker's `fetch` does the counting.
 * @param {(bytes: number) => void} onBytes @param {(error: unknown) => void} onFailure
 */
function watchDownloads(onBytes, onFailure) {
  const plainFetch = fetch;
  self.fetch = async (address, options) => {
    try {
      const response = await plainFetch(address, options);
      if (!response.ok) throw new Error(`${response.status} for ${address}`);
      const counter = new WritableStream({ write: (chunk) => onBytes(chunk.length) });
      response.clone().body?.pipeTo(counter).catch(onFailure);
      const wasm = "application/wasm";
      // Browsers insist on this type, and not every host knows it.
      const isMistyped =
        String(address).endsWith(".wasm") && response.headers.get("Content-Type") !== wasm;
      return isMistyped
        ? new Response(response.body, { headers: { "Content-Type": wasm } })
        : response;
    } catch (error) {
      onFailure(error);
      throw error;
    }
  };
}

/** @param {Manifest} manifest */
async function loadRuntime({ folder, runtime }) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
  ]);
  return loadPyodide({
    indexURL: folder,
    createPyodideModule,
    lockFileContents: { info: runtime, packages: {} },
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
}

/** @param {Manifest} manifest @param {(share: number) => void} onProgress @returns {Promise<any>} */
export async function startPython(manifest, onProgress) {
  let received = 0;
  const count = (/** @type {number} */ bytes) => {
    received += bytes;
    onProgress((DOWNLOAD_SHARE * received) / manifest.bytes);
  };
  let isDownloading = true;
  // Pyodide would wait for ever after a failed download.
  const failure = new Promise((_, reject) => {
    watchDownloads((bytes) => isDownloading && count(bytes), reject);
  });
  const archive = fetch(`${manifest.folder}packages.zip.xz`).then((reply) => reply.arrayBuffer());
  const loading = Promise.all([loadRuntime(manifest), archive]);
  const [pyodide, packages] = await Promise.race([loading, failure]);
  isDownloading = false;
  onProgress(STARTED_SHARE);
  pyodide.runPython(UNPACK)(packages);
  return pyodide;
}
