"""Tables and sentences, as text and as HTML."""

from knn_core._display import Code, Heading, TextTable, as_html, as_text


def test_text_lines_up_its_columns():
    table = TextTable(["row", "distance"], [[0, 2**0.5], ["a\nb", 12345.6]])
    assert as_text([Heading("Near"), table, Code("x = 1")]).splitlines() == [
        "Near",
        "",
        "   row  distance",
        "     0     1.414",
        "  a\\nb     12346",
        "",
        "    x = 1",
    ]


def test_html_escapes_every_kind_of_text():
    text = "<b>&"
    html = as_html([text, Heading(text), Code(text), TextTable([text], [[text]])])
    assert text not in html
    assert html.count("&lt;b&gt;&amp;") == 5
