"""Cython's declarations (a .pxd file) for a module, derived from its type annotations.

So each type is written once, where mypy checks it, and a new rule is compiled with no more work:

- `int`, `float`, `bool` and the sized numbers of morphology/layout.py become C numbers.
- A class without bases becomes a C structure with the fields that it annotates.
- A function becomes a C function, unless it holds a lambda or a generator. From another module,
  call it as `module.function()`. To pass it on as a value, use `from module import function`.
- `for letter in text` is a C loop, and much the fastest; `enumerate(text)` is a Python loop.
- A module's private constant that is annotated with a number's type becomes a C variable.
- The garbage collector never visits the objects of a class that is marked `# in no cycle`.
"""

import ast
import re
from collections.abc import Iterator, Mapping

_C_NUMBERS = {
    "int": "Py_ssize_t", "float": "double", "bool": "bint", "Letter": "Py_UCS4",
    "Int8": "signed char", "Byte": "unsigned char", "Int16": "short", "UInt16": "unsigned short",
    "Int32": "int", "UInt32": "unsigned int", "Int64": "long long",
    "Bits": "unsigned long long", "Float32": "float",
}  # fmt: skip
_ON_ERROR = {
    _C_NUMBERS["int"]: " except? -0x7FFFFFFF",
    _C_NUMBERS["bool"]: " except -1",
    _C_NUMBERS["float"]: " except? -1",
    _C_NUMBERS["Bits"]: " except? 0x7FFFFFFF",
}
_BUILTINS = ("str", "list", "dict", "set")
_CLOSURES = (ast.Lambda, ast.GeneratorExp, ast.Yield, ast.YieldFrom, ast.FunctionDef)


class Declarations:
    """`sources` has the text of each compiled or declared module, by its dotted name."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self._trees = {name: ast.parse(source) for name, source in sources.items()}
        classes = [
            (node, module)
            for module, tree in self._trees.items()
            for node in tree.body
            if isinstance(node, ast.ClassDef)
        ]
        self._classes = {node.name: module for node, module in classes if _is_plain(node)}
        self._rows = {node.name: module for node, module in classes if _is_row(node)}
        self._used: set[str] = set()

    def of_compiled(self, module: str) -> str:
        self._used = set()
        body = self._trees[module].body
        lines = [line for node in body for line in self._declare(node)]
        ahead = [f"cdef class {name}" for name, home in self._classes.items() if home == module]
        imports = ["cimport cython"]
        for name in sorted(self._used):
            if name in self._rows:
                imports.append(f"from {self._rows[name]} cimport {name}_c")
            elif self._classes[name] != module:
                imports.append(f"from {self._classes[name]} cimport {name}")
        for node in body:
            if isinstance(node, ast.ImportFrom) and node.level:
                home = ".".join(filter(None, [module.rsplit(".", node.level)[0], node.module]))
                names = [alias.name for alias in node.names]
                imports += [
                    f"from {home} cimport {n}" for n in names if f"{home}.{n}" in self._trees
                ]
        return "\n".join([*imports, *ahead, *lines, ""])

    def of_declared(self, module: str, values: Mapping[str, object]) -> str:
        """The whole-number constants among its `values`, and its rows."""
        constants = {n: v for n, v in values.items() if type(v) is int and n.isupper()}
        lines = ["cdef enum:", *(f"    {name} = {value}" for name, value in constants.items())]
        for node in self._trees[module].body:
            if isinstance(node, ast.ClassDef) and _is_row(node):
                lines.append(f"cdef struct {node.name}_c:")
                lines += [
                    f"    {self._c_type(kind)} {name}" for name, kind in _annotated(node.body)
                ]
        return "\n".join([*lines, ""])

    def _declare(self, node: ast.stmt) -> Iterator[str]:
        if isinstance(node, ast.FunctionDef):
            yield from self._function(node)
        elif isinstance(node, ast.ClassDef) and _is_plain(node):
            yield from ("@cython.final", f"cdef class {node.name}:")
            for name, annotation in _annotated(node.body):
                kind = self._c_type(annotation)
                yield f"    cdef {'' if _is_c_only(kind) else 'public '}{kind} {name}"
            for method in node.body:
                if isinstance(method, ast.FunctionDef):
                    yield from (f"    {line}" for line in self._function(method))
        else:
            for name, annotation in _annotated([node]):
                if name.startswith("_") and ast.unparse(annotation) in _C_NUMBERS:
                    yield f"cdef {self._c_type(annotation)} {name}"

    def _function(self, node: ast.FunctionDef) -> Iterator[str]:
        given = node.args
        inside = [inner for statement in node.body for inner in ast.walk(statement)]
        is_special = node.decorator_list or node.name.startswith("__")
        is_flexible = given.vararg or given.kwarg or given.kwonlyargs or given.defaults
        if is_special or is_flexible or any(isinstance(inner, _CLOSURES) for inner in inside):
            return
        parameters = [
            f"{self._c_type(arg.annotation)} {arg.arg}" if arg.annotation else arg.arg
            for arg in given.args
        ]
        result = self._c_type(node.returns)
        signature = f"{result} {node.name}({', '.join(parameters)})"
        if local := [f"{name}={self._c_local(kind)}" for name, kind in _annotated(inside)]:
            yield f"@cython.locals({', '.join(local)})"
        is_hidden = node.name.startswith("_") or _is_c_only(signature)
        # By default, each -1 that a function returns makes its caller ask for an error.
        # And a caller in another module would ask after every call.
        on_error = _ON_ERROR.get(result, "")
        yield f"{'cdef' if is_hidden else 'cpdef'} {signature}{on_error}"

    def _c_local(self, annotation: ast.expr) -> str:
        kind = self._c_type(annotation)
        return f'"{kind}"' if " " in kind else kind

    def _c_type(self, annotation: ast.expr | None) -> str:
        name = ast.unparse(annotation) if annotation else "object"
        if isinstance(annotation, ast.Subscript):
            name, item = ast.unparse(annotation.value), self._c_type(annotation.slice)
            if name == "Rows":
                return f"{item}[::1]"
            if name == "list" and (item in self._classes or item == "str"):
                return f"list[{item}]"
        name = name.strip("'").removesuffix(" | None")
        if name in self._classes or name in self._rows:
            self._used.add(name)
            return name if name in self._classes else f"{name}_c"
        # None is an object too: after a void function, Cython would have to ask for an error.
        return name if name in _BUILTINS else _C_NUMBERS.get(name, "object")


def for_cython(source: str) -> str:
    """With the decorators that a .pxd cannot hold, in blank lines, so that no line moves."""
    marked = re.sub(r"\n\n(?=class \w+:  # in no cycle)", "@cython.no_gc\n@cython.cclass\n", source)
    return source if marked == source else marked.replace("\nfrom ", "\nimport cython; from ", 1)


def _is_plain(node: ast.ClassDef) -> bool:
    return not node.bases and not node.decorator_list


def _is_row(node: ast.ClassDef) -> bool:
    return [ast.unparse(decorator) for decorator in node.decorator_list] == ["row"]


def _is_c_only(declaration: str) -> bool:
    """Rows and arrays of them have no counterpart that Python could be handed."""
    return "_c " in f"{declaration} " or "[::1]" in declaration


def _annotated(nodes: list[ast.stmt] | list[ast.AST]) -> list[tuple[str, ast.expr]]:
    return [
        (node.target.id, node.annotation)
        for node in nodes
        if isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name)
    ]
