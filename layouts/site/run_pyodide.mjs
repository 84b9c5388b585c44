// Runs Python code in Pyodide under Node.js, with some folders mounted. python_packs.py calls it.

const { pyodide: folder, code, env, mounts } = JSON.parse(process.argv[2]);
try {
  const { loadPyodide } = await import(`${folder}/pyodide.mjs`);
  const python = await loadPyodide({ env });
  for (const [name, path] of Object.entries(mounts)) python.mountNodeFS(`/${name}`, path);
  python.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
