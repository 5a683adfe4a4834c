// @ts-check
// node run_tour.js SITE: install a JupyterLite site's wheels in its Pyodide, and print tour.py's report.

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { loadPyodide } from "pyodide";

const site = resolve(process.argv[2]);
const pyodide = await loadPyodide({ indexURL: `${site}/static/pyodide`, stdout: console.error });
pyodide.mountNodeFS("/site", site);
pyodide.mountNodeFS("/mnt/tests", fileURLToPath(new URL("..", import.meta.url)));
await pyodide.loadPackage(["micropip", "ipython", "typing-extensions"]);
const report = await pyodide.runPythonAsync(`
import pathlib, sys, micropip

wheels = {path.name.split("-")[0]: f"emfs:{path}" for path in pathlib.Path("/site/pypi").glob("*.whl")}
ours = wheels.pop("belzebub")
await micropip.install(list(wheels.values()), deps=False)
micropip.add_mock_package("widgetsnbextension", "4.0.999")  # As JupyterLite's kernel does.
await micropip.install(ours, index_urls=[])  # With no index, a need that is not met is an error.
sys.path.append("/mnt")
sys.dont_write_bytecode = True
from tests.platforms import tour
tour.report()
`);
console.log(report);
