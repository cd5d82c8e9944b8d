"""Finds, by reading the source, English in branches that no test renders."""

import ast
import re

from tests.words.misses import misses_in, parse
from translating.sources import KEYWORDS

_PROSE = re.compile(r"[A-Z](?:[a-z’]+,? [A-Za-z\d{$]| [a-z]{2})")
_UNNAMED_PLACEHOLDER = re.compile(r"(?<!%)%[sdr]\b")

# Logs, the OpenAPI description and errors that mean a fault of ours are for programmers.
_CALLS_FOR_PROGRAMMERS = re.compile(
    r"logger\.\w+|NinjaAPI|(Assertion|Runtime|Type|Value|Lookup)Error"
)
_KEYWORDS_FOR_PROGRAMMERS = {"description", "help_text"}

_STRING = r""""(?:\\.|[^"\\\n])*"|`[^`]*`"""
# A comment; or a string with the call that it opens, if any, and the strings that follow in it.
_SCRIPT_STRINGS = re.compile(
    rf"//[^\n]*|/\*.*?\*/|(?:(\w+)\(\s*)?((?:{_STRING})(?(1)(?:,\s*(?:{_STRING}))*))", re.DOTALL
)

_NOT_SHOWN = re.compile(
    r"\{% blocktranslate.*?\{% endblocktranslate %\}|\{% comment.*?\{% endcomment %\}"
    r"|\{% block (?:layout|body_class) %\}.*?\{% endblock %\}|\{% capture command.*?endcapture %\}",
    re.DOTALL,
)
_TEMPLATE_SYNTAX = re.compile(r"\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}")
_ENGLISH_GRAMMAR = re.compile(
    r"""\|(?:pluralize|capfirst|title)\b|\|yesno:["'][A-Z][^"']*|\|date:["'][^"']*[DFlMN] [^"']*"""
    r"""|\|date:["'][^"']* [DFlMN][^"']*"""
)


def faults_in_python(source):
    return list(_python_faults(ast.parse(source)))


def _python_faults(node):
    match node:
        case ast.Expr(value=ast.Constant()) | ast.Assert():
            return
        case ast.Attribute(value=ast.Constant(), attr="split"):  # A list of words, not a sentence.
            return
        case ast.keyword(arg=name) if name in _KEYWORDS_FOR_PROGRAMMERS:
            return
        case ast.Call() if _CALLS_FOR_PROGRAMMERS.fullmatch(ast.unparse(node.func)):
            return
        case ast.Call() if ast.unparse(node.func).split(".")[-1] in KEYWORDS:
            if any(map(_is_untranslatable, node.args)):
                yield ast.unparse(node)
            return
        case ast.Constant(value=str()) | ast.JoinedStr():
            if _PROSE.match(ast.unparse(node).removeprefix("f")[1:]):
                yield ast.unparse(node)
            return
    for child in ast.iter_child_nodes(node):
        yield from _python_faults(child)


def _is_untranslatable(argument):
    match argument:
        case ast.JoinedStr() | ast.BinOp(left=ast.Constant(value=str())):
            return True
        case ast.Constant(value=str(text)):
            return bool(_UNNAMED_PLACEHOLDER.search(text))
    return False


def faults_in_script(source):
    faults = []
    for caller, strings in _SCRIPT_STRINGS.findall(source):
        if caller in KEYWORDS:
            is_fault = "`" in strings or _UNNAMED_PLACEHOLDER.search(strings)
        else:
            is_fault = caller != "Error" and _PROSE.match(strings[1:])
        faults += [strings] if is_fault else []
    return faults


def faults_in_template(source):
    bare = _TEMPLATE_SYNTAX.sub(" ", _NOT_SHOWN.sub(" ", source))
    return misses_in(parse(bare)) + _ENGLISH_GRAMMAR.findall(source)


def faults_in_style_sheet(source):
    return re.findall(r'(?<![-\w])content: "[^"\\]*[A-Za-z]{2}[^"]*"', source)
