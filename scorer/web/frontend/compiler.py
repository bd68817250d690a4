"""Translates the macros of `templates/shared` into JavaScript, so markup and words exist once.

It knows only the Jinja that those templates use, and raises on anything else.
"""

import json
import re

import msgspec
from jinja2 import nodes

from scorer.core.rules import ALLOWED, STANDARD
from scorer.web.languages import LANGUAGES, catalogue

CONSTANTS = {"LANGUAGES": LANGUAGES, "RULE_KEYS": list(ALLOWED), "STANDARD": STANDARD}

_COMPARISONS = {"eq": "===", "ne": "!==", "gt": ">", "gteq": ">=", "lt": "<", "lteq": "<="}
_LOOP = {"index": "$i + 1", "first": "$i === 0", "last": "$i === $all.length - 1"}


class Writer:
    def __init__(self, code: str) -> None:
        self.catalogue = catalogue(code)

    def macro(self, macro: nodes.Macro) -> str:
        defaults = [f" = {self.value(default)}" for default in macro.defaults]
        defaults = [""] * (len(macro.args) - len(defaults)) + defaults
        args = ", ".join(arg.name + each for arg, each in zip(macro.args, defaults, strict=True))
        if any(call.node == nodes.Name("caller", "load") for call in macro.find_all(nodes.Call)):
            args = f"caller, {args}"
        return f"export const {macro.name} = ({args}) => {self.block(macro.body)};"

    def block(self, body: list[nodes.Node]) -> str:
        match body:
            case []:
                return '""'
            case [nodes.With() as only]:
                return self.value(only)
        return f"html`{''.join(map(self.piece, body))}`"

    def piece(self, node: nodes.Node) -> str:
        match node:
            case nodes.TemplateData():
                return _text(node.data)
            case nodes.Output():
                return "".join(map(self.piece, node.nodes))
            case nodes.Call(node=nodes.Name(name="_")):
                return self.value(node).removeprefix("html`").removesuffix("`")
        return f"${{{self.value(node)}}}"

    def value(self, node: nodes.Node) -> str:
        match node:
            case nodes.If():
                branches = [node, *node.elif_]
                chain = [f"{self.test(way.test)} ? {self.block(way.body)} : " for way in branches]
                return "".join(chain) + self.block(node.else_)
            case nodes.For():
                item, items = self.value(node.target), self.value(node.iter)
                if node.test:
                    items += f".filter(({item}) => {self.test(node.test)})"
                body = self.block(node.body)
                each = f"{items}.map(({item}{', $i, $all' * ('$i' in body)}) => {body})"
                return f"{items}.length ? {each} : {self.block(node.else_)}" if node.else_ else each
            case nodes.With():
                names, values = self.values(node.targets), self.values(node.values)
                return f"(({names}) => {self.block(node.body)})({values})"
            case nodes.Const():
                return literal(node.value)
            case nodes.Name():
                return node.name
            case nodes.List() | nodes.Tuple():
                return f"[{self.values(node.items)}]"
            case nodes.Dict():
                pairs = (f"{self.value(pair.key)}: {self.value(pair.value)}" for pair in node.items)
                return f"({{{', '.join(pairs)}}})"
            case nodes.Getattr(node=nodes.Name(name="loop")):
                return f"({_LOOP[node.attr]})"
            case nodes.Getattr():
                return f"{self.value(node.node)}.{node.attr}"
            case nodes.Getitem():
                return f"{self.value(node.node)}[{self.value(node.arg)}]"
            case nodes.Call(node=nodes.Name(name="_"), args=[nodes.Const(value=message)]):
                return self.message(self.catalogue.gettext(message), node.kwargs)
            case nodes.Call(node=nodes.Name(name="ngettext")):
                return self.plural(node)
            case nodes.CallBlock(call=call):
                body = f"() => {self.block(node.body)}"
                return f"{self.value(call.node)}({body}, {self.values(call.args)})"
            case nodes.Call(node=nodes.Name(name="url_for"), args=[endpoint]):
                named = ", ".join(f"{each.key}: {self.value(each.value)}" for each in node.kwargs)
                return f"url_for({self.value(endpoint)}, {{{named}}})"
            case nodes.Call(kwargs=[]):
                return f"{self.value(node.node)}({self.values(node.args)})"
            case nodes.Filter(name="default", node=nodes.Expr() as value, args=[fallback]):
                return f"({self.value(value)} ?? {self.value(fallback)})"
            case nodes.Filter(node=nodes.Expr() as value, args=[]):
                return f"$.{node.name}({self.value(value)})"
            case nodes.CondExpr():
                otherwise = self.value(node.expr2) if node.expr2 else '""'
                return f"({self.test(node.test)} ? {self.value(node.expr1)} : {otherwise})"
            case nodes.Add() | nodes.Sub() | nodes.Mul():
                return f"({self.value(node.left)} {node.operator} {self.value(node.right)})"
            case nodes.Concat():
                return f'[{self.values(node.nodes)}].join("")'
        raise NotImplementedError(f"Line {node.lineno}: the phone cannot draw {node!r}")

    def values(self, items: list[nodes.Expr]) -> str:
        return ", ".join(map(self.value, items))

    def test(self, node: nodes.Node) -> str:
        match node:
            case nodes.Not():
                return f"!({self.test(node.node)})"
            case nodes.And() | nodes.Or():
                operator = "&&" if isinstance(node, nodes.And) else "||"
                return f"({self.test(node.left)} {operator} {self.test(node.right)})"
            case nodes.Test(name="number" | "defined"):
                return f"$.{node.name}({self.value(node.node)})"
            case nodes.Compare(ops=[nodes.Operand(op="in", expr=items)]):
                return f"{self.value(items)}.includes({self.value(node.expr)})"
            case nodes.Compare(ops=[nodes.Operand(op=operator, expr=other)]):
                return f"{self.value(node.expr)} {_COMPARISONS[operator]} {self.value(other)}"
        return f"$.truthy({self.value(node)})"

    def plural(self, call: nodes.Call) -> str:
        singular, plural, count = call.args
        values = [*call.kwargs, nodes.Keyword("num", count)]
        one, many = (
            self.message(self.catalogue.ngettext(singular.as_const(), plural.as_const(), n), values)
            for n in (1, 2)
        )
        return f"($.singular({self.value(count)}) ? {one} : {many})"

    def message(self, text: str, keywords: list[nodes.Keyword]) -> str:
        values = {keyword.key: self.value(keyword.value) for keyword in keywords}
        filled = re.sub(r"%\((\w+)\)[sd]", lambda found: f"${{{values[found[1]]}}}", _text(text))
        return f"html`{filled.replace('%%', '%')}`"


def _text(text: str) -> str:
    return re.sub(r"[\\`$]", r"\\\g<0>", text)


def literal(value: object) -> str:
    return json.dumps(msgspec.to_builtins(value), ensure_ascii=False)
