"""Take out of a source file what only the library needs, and leave the rest as it was written.

Each rule names stretches of the text to replace, so comments and layout survive.
"""

import ast
import re
from collections.abc import Callable, Collection, Iterator

LINE_LENGTH = 100

_LIBRARY_ONLY = re.compile(r"  # library only\b")
_FOR_TOOLS = re.compile(r"  # (?:noqa|type: ignore)\b.*")
_GONE = "\0"  # stands for deleted lines, until the blank lines round them are settled

_Located = ast.stmt | ast.expr | ast.arg
_Edit = tuple[int, int, str]  # from where, up to where, and the new text


def plain(text: str) -> str:
    """Remove annotations, casts, decorators, and statements marked `# library only`."""
    for rule in (_library_only, _decorators, _casts, _annotations):
        text = _rewrite(text, rule)
    return _FOR_TOOLS.sub("", text)


def unused_imports(text: str) -> set[str]:
    """The names that a file imports and never mentions."""
    nodes = list(ast.walk(ast.parse(text)))
    imported = {_bound_name(node) for node in nodes if isinstance(node, ast.alias)}
    return imported - {node.id for node in nodes if isinstance(node, ast.Name)}


def without_imports(text: str, names: Collection[str]) -> str:
    """Remove these names from the file's imports."""

    def rule(source: _Source, node: ast.AST) -> Iterator[_Edit]:
        if not isinstance(node, ast.Import | ast.ImportFrom):
            return
        kept = [ast.unparse(alias) for alias in node.names if _bound_name(alias) not in names]
        if not kept:
            yield source.deletion(node)
        elif len(kept) < len(node.names):
            head = f"from {node.module} import " if isinstance(node, ast.ImportFrom) else "import "
            line = head + ", ".join(kept)
            if len(line) > LINE_LENGTH:
                line = head + "(\n" + "".join(f"    {name},\n" for name in kept) + ")"
            yield source.start(node), source.end(node), line

    return _rewrite(text, rule)


class _Source:
    """A file's text, and where in it each node of its syntax tree is."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = text.split("\n")

    def offset(self, line: int, byte: int = 0) -> int:
        above = sum(len(each) + 1 for each in self.lines[: line - 1])
        return above + len(self.lines[line - 1].encode()[:byte].decode())

    def start(self, node: _Located) -> int:
        return self.offset(node.lineno, node.col_offset)

    def end(self, node: _Located) -> int:
        assert node.end_lineno is not None and node.end_col_offset is not None
        return self.offset(node.end_lineno, node.end_col_offset)

    def of(self, node: _Located) -> str:
        return self.text[self.start(node) : self.end(node)]

    def deletion(self, node: _Located) -> _Edit:
        """The edit that deletes all the lines of a node."""
        return self.offset(node.lineno), self.text.index("\n", self.end(node)), _GONE


def _library_only(source: _Source, node: ast.AST) -> Iterator[_Edit]:
    if isinstance(node, ast.stmt):
        # The mark is on a simple statement's last line, or on the first line of a block.
        line = node.lineno if hasattr(node, "body") else node.end_lineno or node.lineno
        if _LIBRARY_ONLY.search(source.lines[line - 1]):
            yield source.deletion(node)


def _decorators(source: _Source, node: ast.AST) -> Iterator[_Edit]:
    if isinstance(node, ast.FunctionDef):
        yield from map(source.deletion, node.decorator_list)


def _casts(source: _Source, node: ast.AST) -> Iterator[_Edit]:
    """A returned value loses the float(...) or cast(Type, ...) that is round it."""
    if isinstance(node, ast.Return) and node.value is not None:
        for value in node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]:
            match value:
                case ast.Call(ast.Name("float" | "cast"), [*_, inner]):
                    if not isinstance(inner, ast.Constant):  # float("inf")
                        text = source.of(inner)
                        text = f"({text})" if "\n" in text else text
                        yield source.start(value), source.end(value), text


def _annotations(source: _Source, node: ast.AST) -> Iterator[_Edit]:
    if isinstance(node, ast.AnnAssign):
        if node.value is None:
            yield source.deletion(node)
        else:
            yield source.end(node.target), source.text.index(" =", source.end(node.annotation)), ""
    elif isinstance(node, ast.FunctionDef) and node.returns is not None:
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        parameters = ast.unparse(node.args)
        for default in filter(None, [*node.args.defaults, *node.args.kw_defaults]):
            parameters = parameters.replace(f"={ast.unparse(default)}", f"={source.of(default)}")
        indent = " " * node.col_offset
        if len(f"{indent}def {node.name}({parameters}):") > LINE_LENGTH:
            parameters = f"\n{indent}    {parameters}\n{indent}"
        colon = source.text.index(":", source.end(node.returns))
        yield source.start(node), colon, f"def {node.name}({parameters})"


def _rewrite(text: str, rule: Callable[[_Source, ast.AST], Iterator[_Edit]]) -> str:
    source = _Source(text)
    edits = [edit for node in ast.walk(ast.parse(text)) for edit in rule(source, node)]
    pieces, done = [], 0
    for start, end, new in sorted(edits):
        if start >= done:  # otherwise it is inside a stretch that has gone already
            pieces += [text[done:start], new]
            done = end
    return re.sub(rf"^[\n{_GONE}]*{_GONE}\n+", _gap, "".join(pieces) + text[done:], flags=re.M)


def _gap(match: re.Match[str]) -> str:
    """Of the gaps round deleted lines the widest stays, unless it would open or close a block."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    if not before or before.endswith(":\n") or not after:
        return ""
    return max(match[0].split(f"{_GONE}\n"), key=len)


def _bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]
