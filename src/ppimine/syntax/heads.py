"""Head rules, after Collins (1999, appendix A), with CRAFT's NML read as a noun phrase."""

from ppimine.syntax.trees import ROOT, Tree

LEFT, RIGHT = False, True  # the side that a search starts from

# For a phrase, the labels of its head child in order of preference.
_PREFERENCES = {
    "ADJP": (LEFT, "NNS QP NN $ ADVP JJ VBN VBG ADJP JJR NP NML JJS DT FW RBR RBS SBAR RB"),
    "ADVP": (RIGHT, "RB RBR RBS FW ADVP TO CD JJR JJ IN NP NML JJS NN"),
    "CONJP": (RIGHT, "CC RB IN"),
    "FRAG": (RIGHT, ""),
    "LST": (RIGHT, "LS :"),
    "NAC": (LEFT, "NN NNS NNP NNPS NP NML NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW"),
    "PP": (RIGHT, "IN TO VBG VBN RP FW"),
    "PRT": (RIGHT, "RP"),
    "QP": (LEFT, "$ IN NNS NN JJ RB DT CD QP JJR JJS"),
    "RRC": (RIGHT, "VP NP ADVP ADJP PP"),
    "S": (LEFT, "TO IN VP S SBAR ADJP UCP NP"),
    "SBAR": (LEFT, "WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG"),
    "SBARQ": (LEFT, "SQ S SINV SBARQ FRAG"),
    "SINV": (LEFT, "VBZ VBD VBP VB MD VP S SINV ADJP NP"),
    "SQ": (LEFT, "VBZ VBD VBP VB MD VP SQ"),
    "UCP": (RIGHT, ""),
    "VP": (LEFT, "TO VBD VBN MD VBZ VB VBG VBP VP ADJP NN NNS NP"),
    "WHADJP": (LEFT, "CC WRB JJ ADJP"),
    "WHADVP": (RIGHT, "CC WRB"),
    "WHNP": (LEFT, "WDT WP WP$ WHADJP WHPP WHNP"),
    "WHPP": (RIGHT, "IN TO FW"),
    ROOT: (LEFT, "S"),
}
# In a noun phrase each search takes the first child that has any of its labels.
_NOUN_SEARCHES = (
    (RIGHT, "NN NNP NNPS NNS NX NML POS JJR"),
    (LEFT, "NP"),
    (RIGHT, "$ ADJP PRN"),
    (RIGHT, "CD"),
    (RIGHT, "JJ JJS RB QP"),
)
_PUNCTUATION = frozenset(", . : `` '' -LRB- -RRB- HYPH".split())


def head_child(node: Tree) -> int:
    """Which of a phrase's children is its head. Punctuation is one only where all are."""
    labels = [child.label for child in node.children]
    if node.label in ("NP", "NML"):
        side, searches = RIGHT, [(start, any_of.split()) for start, any_of in _NOUN_SEARCHES]
    else:
        side, preferred = _PREFERENCES.get(node.label, (LEFT, ""))
        searches = [(side, [label]) for label in preferred.split()]
    for start, wanted in (*searches, (side, set(labels) - _PUNCTUATION)):
        if found := [place for place, label in enumerate(labels) if label in wanted]:
            head = found[-1 if start == RIGHT else 0]
            return head - 2 if head >= 2 and labels[head - 1] == "CC" else head  # first conjunct
    return 0
