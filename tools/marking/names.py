"""What a cell's code binds, reads and adds, found without running it."""

import ast
import re
import symtable

from IPython.core.inputtransformer2 import TransformerManager


def statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(TransformerManager().transform_cell(re.sub(r"\A\s*%%.*", "", source))).body
    except (SyntaxError, ValueError):
        return []


def _symbols(source: str) -> list[symtable.Symbol]:
    try:
        tables = [symtable.symtable("\n".join(map(ast.unparse, statements(source))), "cell", "exec")]
    except SyntaxError:
        return []
    for table in tables:
        tables += table.get_children()
    return [symbol for table in tables for symbol in table.get_symbols() if symbol.is_global()]


def read(source: str) -> set[str]:
    """The global names that it reads, in its functions too."""
    return {symbol.get_name() for symbol in _symbols(source) if symbol.is_referenced()}


def bound(source: str) -> set[str]:
    return {symbol.get_name() for symbol in _symbols(source) if symbol.is_assigned() or symbol.is_imported()}


def added(source: str, given: str) -> list[str]:
    """The statements that the given cell lacks. Strings do not count, since the editions differ in them."""

    def shape(statement: ast.stmt) -> str:
        return re.sub(r"""(["']).*?\1""", "", ast.unparse(statement))

    known = set(map(shape, statements(given)))
    return [ast.unparse(statement) for statement in statements(source) if shape(statement) not in known]
