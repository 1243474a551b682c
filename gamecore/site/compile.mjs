// Run by packs.py, in a folder with Pyodide: turns each zip of sources that it names into NAME.pack.
import { readFileSync, writeFileSync } from "node:fs"
import { gzipSync } from "node:zlib"
import { loadPyodide } from "./pyodide.mjs"

const python = await loadPyodide()
const compile = python.runPython(`
import gc, importlib.util, marshal, warnings, zipfile

gc.disable()
warnings.simplefilter("ignore")
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # Never compared with a source.

def compile_pack():
    with zipfile.ZipFile("source") as source, zipfile.ZipFile("pack", "w") as pack:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py"):
                # The others lose their docstrings and assertions.
                is_whole = name.startswith(("gamecore/", "numpy/", "pyodide/", "_pyodide/"))
                code = compile(content, name, "exec", dont_inherit=True, optimize=0 if is_whole else 2)
                name, content = name + "c", HEADER + marshal.dumps(code)
            pack.writestr(zipfile.ZipInfo(name), content)

compile_pack`)

for (const name of process.argv.slice(2)) {
  python.FS.writeFile("source", readFileSync(name))
  compile()
  writeFileSync(`${name}.pack`, gzipSync(python.FS.readFile("pack"), { level: 9 }))
}
