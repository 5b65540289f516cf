"""BattleScribe's XML and New Recruit's JSON as one tree."""

import json
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import ParseError

from missions.importing.limits import check_shape, count_json, count_xml, damaged, too_deep, unknown_format
from missions.importing.values import LONGEST_TEXT, tidy


@dataclass(eq=False, slots=True)
class Node:
    """One element of a roster.

    `groups` has the children by the name of their wrapper, such as "selections".
    """

    tag: str
    attributes: dict[str, str]
    groups: dict[str, list["Node"]] = field(default_factory=dict)

    def get(self, name: str) -> str:
        return tidy(self.attributes.get(name, ""))

    def all(self, group: str) -> list["Node"]:
        return self.groups.get(group, [])


class _Builder:
    """An XML parser's target. It stops at a limit without reading on."""

    def __init__(self) -> None:
        self.open = [Node("", {})]
        self.elements = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        check_shape(len(self.open), self.elements)
        self.open.append(Node(tag.rpartition("}")[2], attributes))

    def data(self, text: str) -> None:
        attributes = self.open[-1].attributes
        if len(so_far := attributes.get("$text", "")) < LONGEST_TEXT:
            attributes["$text"] = so_far + text

    def end(self, _tag: str) -> None:
        node = self.open.pop()
        parent = self.open[-1]
        if node.tag in ("description", "customNotes"):
            parent.attributes[node.tag] = node.get("$text")
        # A wrapper hands its children up, so that the tree has the shape of the JSON.
        parent.groups.setdefault(node.tag, []).extend(node.all(""))
        parent.groups.setdefault("", []).append(node)

    def close(self) -> None:
        """The parser insists on this."""


def from_xml(data: bytes) -> Node:
    from defusedxml.ElementTree import DefusedXMLParser

    check_shape(elements=count_xml(data))
    builder = _Builder()
    parser = DefusedXMLParser(target=builder, forbid_dtd=True)
    try:
        parser.feed(data)
        parser.close()
    except (ParseError, LookupError, ValueError) as error:
        raise damaged() from error
    return builder.open[0].all("")[0]


def from_json(data: bytes) -> Node:
    check_shape(elements=count_json(data))
    try:
        document = json.loads(data)
    except RecursionError as error:
        raise too_deep() from error
    except ValueError as error:
        raise damaged() from error
    _check_depth(document)
    for tag, content in document.items() if isinstance(document, dict) else ():
        if tag in ("roster", "catalogue", "gameSystem") and isinstance(content, dict):
            return _node(tag, content)
    raise unknown_format()


def _check_depth(document: Any) -> None:
    level, levels = [document], 0
    while level:
        check_shape(levels := levels + 1)
        inside = (child for each in level for child in (each.values() if isinstance(each, dict) else each))
        level = [child for child in inside if isinstance(child, dict | list)]


def _node(tag: str, content: dict[str, Any]) -> Node:
    node = Node(tag, {})
    for name, value in content.items():
        if isinstance(value, list):
            node.groups[name] = [_node(name, child) for child in value if isinstance(child, dict)]
        elif isinstance(value, str | int | float):
            node.attributes[name] = str(value)
    return node
