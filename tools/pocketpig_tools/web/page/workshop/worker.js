/**
 * Runs a class of `web/workshop` on Pyodide. It is started from a data: address, which gives it an
 * origin of its own, so it cannot open the site's storage. It is handed every file that it needs.
 */

/** @typedef {{ask(question: string): string}} Answerer */

const HOME = "handed://in/";
const FOLDER = "/packages";

/** @type {Promise<Answerer>} */
let started;

addEventListener("message", async ({ data }) => {
  try {
    if (data.files) started = start(data.files, data.module, data.name);
    const answerer = await started;
    if (data.question) postMessage({ reply: answerer.ask(data.question) });
  } catch (error) {
    postMessage({ failure: String(error).trim().split("\n").at(-1) });
  }
});

/**
 * @param {Record<string, Blob>} files
 * @param {string} module
 * @param {string} name
 */
async function start(files, module, name) {
  /** @param {string} file */
  const load = (file) =>
    import(URL.createObjectURL(new Blob([files[file]], { type: "text/javascript" })));
  // Pyodide fetches its own parts. It insists on this type for one, and minds it for no other.
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) => new Response(files[`${url}`.slice(HOME.length)], { headers });

  const [{ loadPyodide }, core] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(load));
  const pyodide = await loadPyodide({
    indexURL: HOME,
    createPyodideModule: core.default,
    env: { PYTHONPATH: FOLDER, PYTHONDONTWRITEBYTECODE: "1", POCKETPIG_CACHE: "/cache" },
    fsInit: (/** @type {{mkdir(path: string): void}} */ system) => system.mkdir(FOLDER),
    stdin: () => null,
    stdout: () => {},
    stderr: () => {},
  });
  for (const archive of ["numpy.zip", "packages.zip"]) {
    pyodide.unpackArchive(await files[archive].arrayBuffer(), "zip", { extractDir: FOLDER });
  }
  const answerer = pyodide.pyimport(`pocketpig_tools.web.workshop.${module}`)[name];
  return answerer((/** @type {string} */ news) => postMessage({ news }));
}
