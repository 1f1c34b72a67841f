import math
from datetime import date, datetime

import pytest
from scipy.stats import chi2_contingency

import turk_tfidf as tt
from turk_tfidf.corpus.dates import periods

FRUIT = [["elma"] * 8 + ["masa"] * 12, ["elma"] * 2 + ["masa"] * 20 + ["kedi"] * 8, ["elma"] * 99]


@pytest.fixture
def fruit():
    return tt.Corpus(FRUIT, labels=["a", "b", None])


def test_log_likelihood_equals_scipys(fruit):
    row = fruit.compare(method="log-likelihood").iloc[0]
    expected = chi2_contingency([[8, 12], [2, 28]], correction=False, lambda_="log-likelihood")
    assert row.tolist() == ["a", "elma", pytest.approx(expected.statistic), 8, 2, 1]


def test_log_odds_follow_the_formula(fruit):
    # Of the prior's 500 terms, a fifth are elma.
    ratio = math.log(108 / (520 - 108)) - math.log(102 / (530 - 102))
    assert fruit.compare().score[0] == pytest.approx(ratio / math.sqrt(1 / 108 + 1 / 102))


def test_only_overused_terms_are_listed(fruit):
    pairs = fruit.compare(top=None)[["group", "term"]].to_numpy().tolist()
    assert pairs == [["a", "elma"], ["b", "kedi"], ["b", "masa"]]


def test_categories_of_the_sample(news):
    found = news.compare(top=5).groupby("group").term.agg(set)
    assert "maç" in found["spor"]
    assert "hasta" in found["saglik"]


def test_comparison_by_period():
    dates = ["31.01.2024", "01.02.2024", ""]
    corpus = tt.Corpus(["elma", "kedi", "masa"], columns={"Tarih": dates})
    found = corpus.compare("tarih", period="month")
    assert found[["group", "term"]].to_numpy().tolist() == [
        ["2024-01", "elma"],
        ["2024-02", "kedi"],
    ]
    with pytest.raises(tt.InputError, match="two groups"):
        corpus.compare("Tarih", period="year")
    with pytest.raises(tt.InputError, match=r"no column 'label'.*'Tarih'"):
        corpus.compare()


@pytest.mark.parametrize(
    "value",
    [
        date(2024, 3, 4),
        datetime(2024, 3, 4, 23, 59),
        "2024-03-04T10:00:00+03:00",
        "04.03.2024 10:00",
        "4.3.2024",
        "4 MART 2024 Pazartesi",
        "4 March 2024",
        "Mon, 04 Mar 2024 10:00:00 +0300",
        20240304,
        45355.5,
    ],
)
def test_dates_as_people_write_them(value):
    names = [periods([value], p, None)[0] for p in ("day", "week", "month", "quarter", "year")]
    assert names == ["2024-03-04", "2024-W10", "2024-03", "2024-Q1", "2024"]


def test_months_by_name():
    dates = ["15 Jan 2024", "15 ŞUBAT 2024", "1 Ağu 2024", "31-Dec-2024"]
    assert periods(dates, "month", None) == ["2024-01", "2024-02", "2024-08", "2024-12"]


def test_slashed_dates_are_never_guessed():
    with pytest.raises(tt.InputError, match="day or the month"):
        periods(["01/02/2024"], "month", None)
    assert periods(["01/02/2024"], "month", "%m/%d/%Y") == ["2024-01"]
    assert periods(["01/02/2024", "13/02/2024"], "month", None) == ["2024-02", "2024-02"]
    assert periods(["01/02/2024", "02/13/2024"], "month", None) == ["2024-01", "2024-02"]


@pytest.mark.parametrize("value", ["dün", "31.02.2024", "04.03.24", 453])
def test_a_bad_date_is_named(value):
    with pytest.raises(tt.InputError, match=f"{value}.*document 2"):
        periods(["2024-01-01", value], "month", None)


def test_collocations_stay_within_a_phrase():
    text = "Merkez Bankası. Elma, armut. Kedi ve masa. "
    corpus = tt.Corpus([text * 2, "merkez bankasının kapısı", "merkez", "banka"])
    found = corpus.collocations(method="pmi", min_count=2)
    pmi = pytest.approx(math.log2(3 * 17 / (4 * 4)))
    assert found.to_numpy().tolist() == [["Merkez Bankası", "merkez", "banka", 3, pmi]]
    assert corpus.collocations(method="log-dice").score[0] == pytest.approx(14 + math.log2(6 / 8))
    table = chi2_contingency([[3, 1], [1, 12]], correction=False, lambda_="log-likelihood")
    assert corpus.collocations().score[0] == pytest.approx(table.statistic)


@pytest.mark.parametrize(
    "value",
    [
        1711843200000, 1711843200000.0, "1711929599999", 1711843200, 1711843200 * 10**9,
        20240331, "20240331235959", 202403311230, "March 31, 2024", "Pazar, 31 Mart 2024 10:00",
    ],
)  # fmt: skip
def test_days_as_programs_write_them(value):
    assert periods([value, None, " "], "day", None) == ["2024-03-31", None, None]


def test_the_unit_of_a_count_since_1970_holds_for_its_whole_column():
    days = ["1965-07-01", "1970-01-01", "1970-02-01", "2024-03-31"]
    milliseconds = [(date.fromisoformat(d) - date(1970, 1, 1)).days * 86_400_000 for d in days]
    assert periods(milliseconds, "day", None) == days


@pytest.mark.parametrize("value", ["Mart 2024", "MART 2024", "2024 Mart", "Mar-2024", "03.2024"])
def test_a_month_without_a_day(value):
    assert periods([value, "Ağustos 2023"], "quarter", None) == ["2024-Q1", "2023-Q3"]
    with pytest.raises(tt.InputError, match="names no day"):
        periods([value], "week", None)


def test_spellings_of_one_group_are_one_group(tmp_path):
    texts = ["maç", "gol", "top", "hakem", "zam", "faiz", "kitap", "elma", "armut"]
    labels = ["spor ", "Spor", "SPOR", " Spor", "İş  dünyası", "iş dünyası", " ", 1, "1"]
    clean = [*["Spor"] * 4, *["İş dünyası"] * 2, None, 1, 1]
    corpus = tt.Corpus(texts, labels=labels)
    assert corpus.compare().equals(tt.Corpus(texts, labels=clean).compare())
    assert set(corpus.compare().group) == {"Spor", "İş dünyası", 1}
    corpus.report(tmp_path / "a.html")
    assert (tmp_path / "a.html").read_text(encoding="utf-8").count('data-group="Spor"') == 4
