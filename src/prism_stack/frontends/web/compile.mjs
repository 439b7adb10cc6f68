// Run by bytecode.py beside Pyodide and game.zip. Swaps source for bytecode in the game, and in
// those standard modules that the game loads: compiling them is most of a start.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const PROGRAM = `
import sys

sys.path.insert(0, "/game.zip")
import prism_stack.frontends.web.bridge

loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}

import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# Bytecode is larger than source; leaving these out pays for it.
UNUSED = {"_pydecimal", "_pyrepl", "doctest", "imaplib", "mailbox", "multiprocessing", "pdb"}
UNUSED |= {"pickletools", "pydoc", "pydoc_data", "unittest", "wsgiref", "xml", "xmlrpc"}


def rewrite(path, target, wanted):
    with ZipFile(path) as old, ZipFile(target, "w") as new:
        for entry in old.infolist():
            content, name = old.read(entry), f"{path}/{entry.filename}"
            if entry.filename.split("/")[0].removesuffix(".py") in UNUSED:
                continue
            if wanted(name):
                code = compile(content, name, "exec", dont_inherit=True)
                content = UNCHECKED + marshal.dumps(code)
                entry.filename += "c"
            new.writestr(entry, content, compresslevel=9)


rewrite("/game.zip", "/tmp/game.zip", lambda name: name.endswith(".py"))
standard = "/lib/python%d%d.zip" % sys.version_info[:2]
rewrite(standard, "/tmp/python_stdlib.zip", loaded.__contains__)
`;

try {
  // With a fixed hash seed the same source gives the same bytes, which visitors need not refetch.
  const pyodide = await loadPyodide({ indexURL: process.cwd(), env: { PYTHONHASHSEED: "0" } });
  pyodide.FS.writeFile("/game.zip", readFileSync("game.zip"));
  pyodide.runPython(PROGRAM);
  for (const name of ["game.zip", "python_stdlib.zip"]) {
    writeFileSync(name, pyodide.FS.readFile(`/tmp/${name}`));
  }
} catch (error) {
  console.error(String(error.message).trim().split("\n").at(-1));
  process.exit(1);
}
