"""Nodes that particular keyword abilities need (702)."""

from rules_core.model.node import Filter, node


@node
class SharesWithThis(Filter):
    quality: str
