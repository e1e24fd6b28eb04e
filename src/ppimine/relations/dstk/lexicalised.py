"""Lexicalised trees: syntactic labels, and a head word for each node (the paper's Figure 3)."""

from ppimine.relations.dstk.features import BLINDED
from ppimine.relations.dstk.keywords import keyword
from ppimine.relations.parsed import ParsedPair
from ppimine.syntax.heads import head_child
from ppimine.syntax.tokens import normal
from ppimine.syntax.trees import Tree


def lexicalise(pair: ParsedPair, extent: str) -> Tree:
    """Heads are lemmas, by Collins's rules, except that an interaction keyword wins over others."""
    blinded = pair.blinded(BLINDED)

    def headed(node: Tree, children: list[Tree]) -> Tree:
        if not children:
            name, lemma = blinded.get(node.start), normal(pair.parse.lemmas[node.start])
            return Tree(name or node.label, node.start, node.end, head=name or lemma)
        heads = [child.head for child in (children[head_child(node)], *children)]
        head = next(filter(keyword, heads), heads[0])
        return Tree(node.label, node.start, node.end, tuple(children), head)

    return pair.tree(extent).fold(headed)
