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
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# Bytecode is larger than source; leaving these out pays for it.
UNUSED = set("""
    _markupbase _pydatetime _pydecimal _pyio _pyrepl argparse bdb cmd compileall configparser
    doctest email fileinput ftplib html http imaplib mailbox mimetypes modulefinder
    multiprocessing optparse pdb pickletools plistlib poplib profile pstats pyclbr pydoc
    pydoc_data smtplib socketserver sqlite3 tabnanny tarfile timeit trace unittest wave
    wsgiref xml xmlrpc zipapp zoneinfo
""".split())
CODECS = {"__init__", "aliases", "ascii", "cp437", "latin_1", "unicode_escape"}


def is_unused(module):
    package, _, inner = module.partition(".")
    if package == "encodings" and inner:
        return inner not in CODECS and not inner.startswith("utf_")
    return package in UNUSED


def module_of(filename):
    return filename.removesuffix(".py").replace("/", ".")


for filename in ZipFile("/game.zip").namelist():
    if filename.endswith(".py"):
        import_module(module_of(filename).removesuffix(".__init__"))
if needed := sorted(filter(is_unused, sys.modules)):
    raise ImportError(f"compile.mjs leaves out {needed}, which the game needs")


def rewrite(path, target, wanted, optimize=0):
    with ZipFile(path) as old, ZipFile(target, "w") as new:
        for entry in old.infolist():
            content, name = old.read(entry), f"{path}/{entry.filename}"
            if is_unused(module_of(entry.filename)):
                continue
            if wanted(name):
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
                content = UNCHECKED + marshal.dumps(code)
                entry.filename += "c"
            new.writestr(entry, content, compresslevel=9)


rewrite("/game.zip", "/tmp/game.zip", lambda name: name.endswith(".py"))
standard = "/lib/python%d%d.zip" % sys.version_info[:2]
rewrite(standard, "/tmp/python_stdlib.zip", loaded.__contains__, optimize=2)  # no docstrings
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
