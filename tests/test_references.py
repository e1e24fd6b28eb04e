import pytest
from hypothesis import given
from hypothesis import strategies as st
from saving.references import escaped, latex

from ppimine import PpimineError, read
from ppimine.readers.references.cleaning import clean_paragraphs, clean_title
from ppimine.readers.references.latex import plain


@pytest.fixture
def saved(tmp_path):
    def save(content, name="export.txt"):
        (tmp_path / name).write_text(content, "utf-8")
        return tmp_path / name

    return save


def texts(path):
    return [document.text for document in read(path)]


def texts_before(message, path):
    found = []
    with pytest.raises(PpimineError, match=message):
        for document in read(path):
            found.append(document.text)
    return found


def ris(*fields):
    return "TY  - JOUR\nTI  - A title\n" + "".join(f"{field}\n" for field in fields) + "ER  -\n"


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("p27<sup>Kip1</sup> binds <I>Cdk2</I> in H<inf>2</inf>O", ["p27Kip1 binds Cdk2 in H2O"]),
        ("p &lt; 0.05, &#946;-actin &amp;gt; 1", ["p < 0.05, β-actin > 1"]),
        ("&lt;i&gt;daf-2&lt;/i&gt; mutants", ["daf-2 mutants"]),
        ('<span class="gene">Myc</span> rose', ["Myc rose"]),
        ("<h4>Aim</h4>A binds B<br/>C does not", ["Aim", "A binds B", "C does not"]),
        ("<jats:p>A <jats:italic>b</jats:italic>.</jats:p><p>© 2020 Acme</p>", ["A b."]),
        (r"$\beta$-catenin and Ca$^{2+}$ at $5", ["β-catenin and Ca2+ at $5"]),
        ("[No abstract available]", []),
        ("A binds B. © 2019 Acme B.V. All rights reserved.", ["A binds B."]),
        ("A binds B.&copy; The Author(s) 2021.", ["A binds B."]),
        ("A binds B. (C) 2004 Acme Inc.", ["A binds B."]),
        ("A binds B. Crown Copyright (c) 2011 Published by Acme.", ["A binds B."]),
        ("A binds B (Fig. 1) © 2015, Acme.", ["A binds B (Fig. 1)"]),
    ],
)
def test_cleaning(raw, clean):
    assert clean_paragraphs(raw) == clean


@pytest.mark.parametrize(
    "text",
    [
        "p < 0.05 and x > 1",
        "where a<b and c>d, or <i and j>",
        "Delta &notch; R&D; x &para y",
        "We did three things. (c) 2000 cells were counted.",
        "We used Prism© 2019 and (Excel)© Online. A binds B.",
        "Laws differ. Copyright protects software.",
        "A binds B. © 2018 Acme. Significance: A also binds C.",
        "© 2018 Acme. A binds B.",
    ],
)
def test_cleaning_loses_no_text(text):
    assert clean_paragraphs(text) == [text]


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"M{\"u}ller, Sj\"{o}gren, Barr\'e", "Müller, Sjögren, Barré"),
        (r"\c{c}, \v s, na\"{\i}ve, Stra\ss e", "ç, š, naïve, Straße"),
        (r"NF-$\kappa$B, I\ensuremath{\kappa}B, NF-\kappa B", "NF-κB, IκB, NF-κB"),
        (r"TNF-\alpha binds {\textbeta}-catenin and \(\upgamma\)", "TNF-α binds β-catenin and γ"),
        (r"p27$^{\mathrm{Kip1}}$, Ca\textsuperscript{2+}, H$_2$O", "p27Kip1, Ca2+, H2O"),
        (r"$p \leq 0.05$, $\sim$5 \textmu{}M, $2\times$ 37$^\circ$C", "p ≤ 0.05, ∼5 μM, 2× 37°C"),
        (r"{BRCA1} \emph{in vivo} {\it and} \textbf{so}", "BRCA1 in vivo and so"),
        (r"50\% \& 60% of NM_000546 & 2^8", "50% & 60% of NM_000546 & 2^8"),
        ("Fig.~3, ~50 kDa, 10~20 in 5~mM", "Fig. 3, ~50 kDa, 10~20 in 5 mM"),
        ("A--B ``bound{''} {[}1]", "A–B “bound” [1]"),
        ("from $5 to $10", "from $5 to $10"),
        (r"an \unheard name", r"an \unheard name"),
    ],
)
def test_latex(source, text):
    assert plain(source) == text


@given(st.lists(st.sampled_from([*"\\{}$%&~^_-'`<>;# aαé", "<i>", "&lt;"])).map("".join))
def test_escaped_text_comes_back(text):
    text = " ".join(text.split())
    assert clean_title(escaped(text)) == clean_title(plain(latex(text))) == text


class TestRis:
    def test_untidy_records(self, saved):
        path = saved(
            "Provider: Acme\nContent: text/plain\n\n1.\nTY  - JOUR\nT1  - One\n"
            "N2  - It causes\nER stress and\n      IL - 6 release.\nKW  - a\nb\nER  -\n\n"
            "Link to the full text\n2.\nTY  - JOUR\nTI  - Two\n"
            "TY  - JOUR\nAU  - Doe, J.\nER  - \n\ufeffTY  - JOUR\nAB  - Four\nN2  - Again\n"
        )
        assert texts(path) == ["One\n\nIt causes ER stress and IL - 6 release.", "Two", "", "Four"]

    @pytest.mark.parametrize("gap", [" ", "\xa0 "])
    def test_pasted_from_a_web_page(self, saved, gap):
        content = ris("AB  - Text", "PY  - 2001").replace("  ", gap)
        assert texts(saved(content)) == ["A title\n\nText"]

    @pytest.mark.parametrize(
        "fields",
        [
            ("AN  - 31234567", "DP  - NLM", "ID  - 12"),
            ("DB  - Ovid MEDLINE(R)", "ID  - 31234567"),
            ("DB  - Scopus", "C2  - 31234567"),
            ("DB  - Embase", "DB  - Medline", "AN  - 20987654", "C5  - 31234567"),
            ("AN  - PUBMED 31234567",),
            ("AN  - MEDLINE:31234567",),
            ("N1  - A note", "PMID: 31234567", "PMCID: PMC1"),
            ("N1  - Language: English. PMID: NLM31234567.",),
            ("UR  - https://pubmed.ncbi.nlm.nih.gov/31234567/",),
        ],
    )
    def test_a_sure_pmid(self, saved, fields):
        [document] = read(saved(ris(*fields)))
        assert document.id == document.paper.pmid == "31234567"

    @pytest.mark.parametrize(
        "fields",
        [
            ("AN  - 31234567", "ID  - 31234567", "C2  - 31234567", "U2  - 31234567"),
            ("DB  - Embase", "DB  - Medline", "AN  - 31234567", "ID  - 31234567"),
            ("DB  - PubMed Central", "AN  - 3123456"),
            ("DB  - Ovid MEDLINE(R)", "ID  - 412"),
            ("DP  - NLM", "C2  - 3123456"),
            ("N1  - Comment in: Cell. 2001; PMID: 31234567",),
            ("N1  - PMID: 31234567", "PMID: 31234568"),
            ("UR  - https://pubmed.ncbi.nlm.nih.gov/31234567,31234568",),
        ],
    )
    def test_other_numbers_are_no_pmid(self, saved, fields):
        [document] = read(path := saved(ris(*fields)))
        assert (document.id, document.paper.pmid) == (f"{path}:1", None)

    def test_types_in_notes_and_a_doi_in_a_link(self, saved):
        notes = "N1  - Doe, Jo\nRetracted Publication\nReview"
        path = saved(ris(notes, "L2  - https://doi.org/10.1000%2FAb") + ris("N1  - Review this"))
        first, second = (document.paper for document in read(path))
        assert (first.review, first.retracted, first.doi) == (True, True, "10.1000/ab")
        assert not second.review

    def test_a_cut_pmid_is_not_taken(self, saved):
        documents = read(saved(ris("DP  - NLM", "AN  - 31234567").removesuffix("567\nER  -\n")))
        assert next(documents).paper.pmid is None
        with pytest.raises(PpimineError, match="line 4: the file ends inside a record"):
            next(documents)


class TestBibtex:
    def test_strings_comments_and_one_key_twice(self, saved):
        path = saved(
            '% Made by hand\n@String{kin = "kinase"}\n@preamble{"\\relax"}\n'
            "@comment{\n@article{old, title = {Dropped}}\n}\n% @article{older, title = {Gone}}\n"
            '@Article{a b, TITLE = "A {"}big{"} " # KIN,\n  % note = {x},\n  month = jan,\n'
            "  funding_text 1 = {x}, file = {C:\\papers\\},\n  abstract = {Up 5% in \\} mice}}\n"
            "@book(a, title = {Two}, title = {Again}) @misc{a, title = {Three},}\n"
        )
        assert texts(path) == ['A "big" kinase\n\nUp 5% in } mice', "Two", "Three"]

    @pytest.mark.parametrize("bad", ["title = {Open {", 'title = "Open', "title {x}}", "x = {a}"])
    def test_a_malformed_entry_costs_no_other(self, saved, bad):
        path = saved(f"@misc{{a, title={{One}}}}\n\n@misc{{b, {bad}\n@misc{{c, title={{Two}}}}")
        assert texts_before("line 3: this @misc was skipped", path) == ["One", "Two"]

    def test_strings_do_not_explode(self, saved):
        path = saved('@string{a = "x"}\n' + "@string{a = a # a}\n" * 60 + "@misc{k, title={One}}")
        assert texts_before("line 15: .* expand to over 10,000", path) == ["One"]

    @pytest.mark.parametrize(
        ("fields", "pmid"),
        [
            ("pubmed_id = {123}", "123"),
            ("eprint = {123}, eprinttype = {pmid}", "123"),
            ("eprint = {123}, eprinttype = {jstor}", None),
            ("note = {PMID: 123\nPublisher: Acme}", "123"),
        ],
    )
    def test_pmid(self, saved, fields, pmid):
        [document] = read(saved(f"@article{{456, title = {{One}}, {fields}}}"))
        assert document.paper.pmid == pmid


def test_web_of_science_without_its_first_lines(saved):
    path = saved(
        "PT J\nAU Doe, J\nTI A title in\n   ER stress\nDT Article; Retracted Publication\n"
        "AB One.\n   Two.\nEA FEB 2020\nUT MEDLINE:123\nER\n\nEF"
    )
    [document] = read(path)
    assert document.text == "A title in ER stress\n\nOne. Two."
    assert (document.id, document.paper.year, document.paper.retracted) == ("123", 2020, True)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.ris", "Some words.\n", "holds no record"),
        ("a.bib", "% nothing\n", "holds no record"),
        ("a.ris", "TY  - JOUR\nAU  - Doe, J.\nER  -\n", "no record has any text"),
    ],
)
def test_a_file_without_text(saved, name, content, message):
    assert not any(texts_before(message, saved(content, name)))


@pytest.mark.parametrize(
    "prose",
    [
        "PT J was the code of a patient.\nAB binds CD.\n",
        "Write to\n@lab (the group) about x = 1.\n",
        "A binds B. " * 100 + "\nCite as:\n@article{a, title = {One}}\n",
        "A binds B. " * 100 + "\n" + ris(),
    ],
)
def test_prose_stays_prose(saved, prose):
    assert texts(saved(prose)) == [prose]


def test_real_exports(data):
    folder = data / "formats"
    papers = [document.paper for document in read(folder / "ris/embase.ris")]
    assert [bool(paper.pmid) for paper in papers] == [False, True, False, True, True, False]
    assert not any(document.paper.pmid for document in read(folder / "ris/Ovid_ris_example.ris"))
    names = ("ris/scopus.ris", "bibtex/wos_m.bib", "scopus_embase_csv/scopus.csv")
    for document in read(*(folder / name for name in names)):
        assert not any(left in document.text for left in ("©", "rights reserved", "\\", "&lt;"))
