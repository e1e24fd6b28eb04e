import textwrap
from xml.sax.saxutils import escape

from saving import Saver

KEEPS = ("pmid", "doi", "title", "year", "review")
PROLOG = (
    '<?xml version="1.0" ?>\n<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle, 1st '
    'January 2025//EN" "https://dtd.nlm.nih.gov/ncbi/pubmed/out/pubmed_250101.dtd">\n'
)
ADDRESS = "Department of Biochemistry, University of Nowhere, Northtown."


def kinds(record):
    return ["Journal Article", "Review"] if record.review else ["Journal Article"]


def wrap(text, indent=""):
    lines = textwrap.wrap(text, 80, break_long_words=False, break_on_hyphens=False)
    return f" \n{indent}".join(lines)


def article(record):
    abstract = f"<Abstract><AbstractText>{escape(record.abstract)}</AbstractText></Abstract>"
    types = "".join(f"<PublicationType>{kind}</PublicationType>" for kind in kinds(record))
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="1">{record.pmid}</PMID><Article><Journal>'
        f"<JournalIssue><PubDate><Year>{record.year}</Year></PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{escape(record.title)}</ArticleTitle>{abstract if record.abstract else ''}"
        "<AuthorList><Author><LastName>Roe</LastName><Initials>A</Initials><AffiliationInfo>"
        f"<Affiliation>{ADDRESS}</Affiliation></AffiliationInfo></Author></AuthorList>"
        f"<PublicationTypeList>{types}</PublicationTypeList></Article></MedlineCitation>"
        f'<PubmedData><ArticleIdList><ArticleId IdType="doi">{escape(record.doi)}</ArticleId>'
        "</ArticleIdList></PubmedData></PubmedArticle>\n"
    )


def save_xml(records):
    return (
        f"{PROLOG}<PubmedArticleSet>\n{''.join(map(article, records))}</PubmedArticleSet>".encode()
    )


def tagged(record):
    fields = [
        *(("PMID", record.pmid), ("OWN", "NLM"), ("DP", f"{record.year} Mar")),
        *(("TI", record.title), ("LID", f"{record.doi} [doi]"), ("AB", record.abstract)),
        *(("FAU", "Roe, Ann"), ("AU", "Roe A"), ("AD", ADDRESS)),
        *(("PT", kind) for kind in kinds(record)),
        ("SO", f"J Test Biol. {record.year} Mar;1(2):3-4."),
    ]
    return "".join(f"{tag:4}- {wrap(value, ' ' * 6)}\n" for tag, value in fields if value)


def save_medline(records):
    return "\n".join(map(tagged, records)).encode()


def listed(number, record):
    paragraphs = [
        wrap(f"{number}. J Test Biol. {record.year} Mar;1(2):3-4. doi: {record.doi}."),
        wrap(record.title),
        "Roe A(1), Poe B(1).",
        f"Author information:\n(1){ADDRESS}",
        wrap(record.abstract),
        f"Copyright © {record.year} A Press.",
        f"DOI: {record.doi}\nPMID: {record.pmid} [Indexed for MEDLINE]",
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def save_abstracts(records):
    return "\n\n".join(listed(*pair) for pair in enumerate(records, start=1)).encode()


SAVERS = [
    Saver("pubmed.xml", save_xml, KEEPS),
    Saver("pubmed.nbib", save_medline, KEEPS),
    Saver("abstract-set.txt", save_abstracts, ("pmid", "doi", "title", "year")),
]
