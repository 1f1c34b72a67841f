"""Compile the per-word modules: Cython makes C of them, and any C compiler does the rest."""

import os
import platform
import runpy
import secrets
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

from ..data import BUILT, COMPILED_MODULES, DECLARED_MODULES, PACKAGE, stamp_path
from .declarations import Declarations, for_cython

# Kept between builds, so that only what has changed is compiled again.
WORK = PACKAGE.parent / "build"
# Cython's own helpers, compiled once for all the modules.
_SHARED = "morphology/_cython"
MODULES = (*COMPILED_MODULES, _SHARED)
NATIVE = EXTENSION_SUFFIXES[0]

_DIRECTIVES = "language_level=3,annotation_typing=False,infer_types=True,initializedcheck=False"
# A fused multiply and add rounds otherwise than Python does, and could tip a close choice.
_FLAGS = ["-O3", "-g0", "-ffp-contract=off"]
_ZIG_MACHINES = ("x86_64", "amd64", "aarch64", "arm64")


def _dotted(module: str) -> str:
    return f"{PACKAGE.name}.{module.replace('/', '.')}"


def _write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def _is_behind(result: Path, sources: list[Path]) -> bool:
    return not result.exists() or any(s.stat().st_mtime > result.stat().st_mtime for s in sources)


def _run_all(commands: list[list[str]], folder: Path) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(lambda command: subprocess.run(command, cwd=folder, check=True), commands))


def _translate() -> dict[str, Path]:
    """The C file of each module."""
    tree = WORK / "c" / PACKAGE.name
    sources = {
        module: (PACKAGE / f"{module}.py").read_text(encoding="utf-8")
        for module in (*COMPILED_MODULES, *DECLARED_MODULES)
    }
    declarations = Declarations({_dotted(module): text for module, text in sources.items()})
    for module, text in sources.items():
        if module in DECLARED_MODULES:
            values = runpy.run_path(str(PACKAGE / f"{module}.py"))
            declared = declarations.of_declared(_dotted(module), values)
        else:
            declared = declarations.of_compiled(_dotted(module))
            _write_if_changed(tree / f"{module}.py", for_cython(text))
        _write_if_changed(tree / f"{module}.pxd", declared)
        for folder in (tree, (tree / module).parent):
            _write_if_changed(folder / "__init__.py", "")

    cython = [sys.executable, "-m", "cython"]
    c_files = {module: tree / f"{module}.c" for module in MODULES}
    commands = [
        [*cython, "-X", _DIRECTIVES, f"--shared={_dotted(_SHARED)}", f"{tree.name}/{module}.py"]
        for module in COMPILED_MODULES
        if _is_behind(c_files[module], [tree / f"{module}.py", *tree.rglob("*.pxd")])
    ]
    if not c_files[_SHARED].exists():
        commands.append([*cython, f"--generate-shared={c_files[_SHARED]}"])
    _run_all(commands, tree.parent)
    return c_files


def _compile_with_system(c_files: dict[str, Path], folder: Path) -> None:
    """setuptools knows each system's compiler, Microsoft's too."""
    from setuptools import Distribution, Extension

    flags = [] if sys.platform == "win32" else _FLAGS
    stripped = ["-s"] if sys.platform == "linux" else []
    extensions = [
        Extension(_dotted(module), [str(path)], extra_compile_args=flags, extra_link_args=stripped)
        for module, path in c_files.items()
    ]
    command = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
    command.build_lib, command.parallel = str(folder), os.cpu_count()
    with tempfile.TemporaryDirectory() as command.build_temp:
        command.ensure_finalized()
        command.run()


def _compile_with_zig(
    c_files: dict[str, Path], folder: Path, extension: str, options: list[str]
) -> None:
    commands = []
    for module, path in c_files.items():
        result = folder / PACKAGE.name / f"{module}{extension}"
        result.parent.mkdir(parents=True, exist_ok=True)
        if _is_behind(result, [path]):
            zig = [sys.executable, "-m", "ziglang", "cc", "-shared", "-w", "-s", *_FLAGS]
            commands.append([*zig, "-DNDEBUG", str(path), *options, "-o", str(result)])
    _run_all(commands, folder)


def _windows_options(python: Path) -> list[str]:
    library = python / "libs" / f"python{sysconfig.get_config_var('py_version_nodot')}.lib"
    # Older versions of pyconfig.h define MS_WIN64 only for Microsoft's compiler.
    return ["-DMS_WIN64", f"-I{python / 'include'}", str(library)]


def _native_options() -> list[str]:
    if sys.platform == "win32":
        return ["-mcpu=baseline", *_windows_options(Path(sys.base_prefix))]
    lookup = ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
    # For any processor of this kind, as a wheel may be taken to another machine.
    return ["-mcpu=baseline", "-fPIC", f"-I{sysconfig.get_path('include')}", *lookup]


def _has_system_compiler() -> bool:
    from setuptools.errors import BaseError, CCompilerError

    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text(
            "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n",
            encoding="ascii",
        )
        try:
            _compile_with_system({"probe": probe}, Path(folder))
        except (BaseError, CCompilerError):
            return False
    return True


def needs_zig() -> bool:
    """Whether the compiler that pip can bring is needed, and would be of use."""
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    return (
        has_headers and platform.machine().lower() in _ZIG_MACHINES and not _has_system_compiler()
    )


def _compile(folder: Path) -> bool:
    if _has_system_compiler():
        _compile_with_system(_translate(), folder)
        return True
    if find_spec("ziglang") is None:
        return False
    c_files = _translate()
    try:
        _compile_with_zig(c_files, folder, NATIVE, _native_options())
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def compile_in_place() -> None:
    """Put each module beside its source. Where nothing can compile, the sources run as they are."""
    BUILT.mkdir(exist_ok=True)
    installed = {module: PACKAGE / f"{module}{NATIVE}" for module in MODULES}
    if stamp_path(NATIVE).exists() and all(path.exists() for path in installed.values()):
        return
    if find_spec("Cython") is None:
        sys.exit("Compiling needs Cython, which `pip install -e .` brings. Run that instead.")
    print("Compiling the modules that have changed. All of them take about a minute.", flush=True)
    is_compiled = _compile(WORK / "native")
    # Windows lets a module that is in use be moved, but neither replaced nor deleted.
    for old in [*BUILT.glob(f"*{NATIVE}.stamp"), *PACKAGE.glob(f"*/*{NATIVE}")]:
        old.replace(WORK / f"{secrets.token_hex(8)}.old")
    for old in WORK.glob("*.old"):
        with suppress(PermissionError):
            old.unlink()
    if is_compiled:
        for module, path in installed.items():
            shutil.copy(WORK / "native" / PACKAGE.name / f"{module}{NATIVE}", path)
        stamp_path(NATIVE).touch()


def cross_compile(windows_python: Path) -> dict[Path, Path]:
    """The modules for a Windows Python of this version, with their places in a wheel."""
    extension = f".cp{sysconfig.get_config_var('py_version_nodot')}-win_amd64.pyd"
    options = ["-target", "x86_64-windows-gnu", *_windows_options(windows_python)]
    folder = WORK / "windows"
    _compile_with_zig(_translate(), folder, extension, options)
    stamp = stamp_path(extension).relative_to(PACKAGE.parent)
    (folder / stamp).parent.mkdir(parents=True, exist_ok=True)
    (folder / stamp).touch()
    places = [stamp, *(Path(PACKAGE.name, f"{module}{extension}") for module in MODULES)]
    return {folder / place: place for place in places}
