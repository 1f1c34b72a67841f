"""JSON, XML and Parquet as programs write them."""

import copy
import json
import random

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import turk_tfidf as tt
from turk_tfidf import InputError, read_documents

TEXTS = ["Yeni köprü iki mahalleyi bağlıyor.", "Çiftçiler bu yıl verimden çok memnun."]
TABLE = pd.DataFrame({"id": [1, 2], "text": TEXTS, "label": ["şehir", "tarım"]})
RECORDS = TABLE.to_dict("records")
BIOGRAPHY = "Gazeteci, yazar, iki çocuk annesi. Görüşlerim kurumumu bağlamaz. " * 3
POSTS = [
    {
        "id": 70 + n,
        "guid": {"rendered": f"https://gazete.example/?p={n}"},
        "title": {"rendered": "Köprü ve hasat haberleri geldi"},
        "content": {"rendered": text, "protected": False},
        "excerpt": {"rendered": text[:25]},
        "_links": {"self": [{"href": "https://gazete.example/"}]},
    }
    for n, text in enumerate(TEXTS)
]
SHAPES = {
    **{
        f"pandas {orient}": json.loads(TABLE.to_json(orient=orient))
        for orient in ("split", "index", "columns", "table", "values")
    },
    "pandas with named rows": json.loads(TABLE.set_axis(["a", "b"]).to_json()),
    "columns": TABLE.to_dict("list"),
    "one column": {"yorumlar": TEXTS},
    "columns with a version": {"version": 2, **TABLE.to_dict("list")},
    "wrapped columns": {"data": TABLE.to_dict("list")},
    "strings": TEXTS,
    "texts under numbers": dict(enumerate(TEXTS)),
    "json feed": {"items": [{"content_html": text, "summary": TEXTS[0]} for text in TEXTS]},
    "under a detail's name": [{"title": "Bir başlık", "source": {"story": t}} for t in TEXTS],
    "sheets": {"range": "A1:B3", "values": [["id", "metin"], *map(list, enumerate(TEXTS))]},
    "solr": {"header": {"status": 0}, "response": {"numFound": 2, "docs": RECORDS}},
    "elasticsearch": {"hits": {"hits": [{"_id": "a", "_source": r} for r in RECORDS]}},
    "hugging face": {"features": [{"name": "text"}], "rows": [{"row": r} for r in RECORDS]},
    "firebase": {"haberler": {f"-Nx{r['id']}": r for r in RECORDS}},
    "numbered": {"haberler": {str(r["id"]): r for r in RECORDS}},
    "splits": {"train": RECORDS[:1], "test": RECORDS[1:]},
    "pages": [RECORDS[:1], RECORDS[1:]],
    "described": {"açıklama": "Mart ayının kısa haberleri", "liste": RECORDS},
    "wordpress": POSTS,
    "tweets": [
        {
            "id": n,
            "full_text": text,
            "user": {"id": 9, "name": "Bir Gazeteci Adı", "description": BIOGRAPHY},
            "quoted_status": {"full_text": BIOGRAPHY},
            "entities": {"hashtags": [{"text": "haber"}]},
        }
        for n, text in enumerate(TEXTS)
    ],
    "tweets with their users": {
        "data": RECORDS,
        "includes": {"users": [{"description": BIOGRAPHY}]},
    },
    "posts with comments": [r | {"comments": [{"text": "Çok iyi olmuş bence"}]} for r in RECORDS],
    "youtube": {
        "items": [
            {"snippet": {"topLevelComment": {"snippet": {"textOriginal": text, "likeCount": 1}}}}
            for text in TEXTS
        ]
    },
    "telegram": {
        "name": "Mahalle",
        "messages": [
            {"id": 1, "text": [{"type": "bold", "text": "Yeni"}, TEXTS[0][4:]]},
            {"id": 2, "text": TEXTS[1]},
        ],
    },
}


def texts(path, **options):
    return [document.text for document in read_documents(path, **options)]


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_its_texts(save, shape, indent):
    assert texts(save("a.json", json.dumps(SHAPES[shape], indent=indent))) == TEXTS


def test_an_array_on_each_line_is_a_row(save):
    assert (
        texts(save("a.jsonl", "\n".join(json.dumps([text, "olumlu"]) for text in TEXTS))) == TEXTS
    )


def test_a_text_that_the_first_records_lack(save):
    records = [{"title": "Bir haber başlığı"}] * 300 + [{"title": "Köprü", "text": TEXTS[0]}]
    assert texts(save("a.json", json.dumps(records)))[-1] == TEXTS[0]


def test_columns_of_lists(faults):
    found = [(d.id, d.text) for d in read_documents(faults / "columns.json")]
    assert found == [(1, "kedi geldi"), (2, "köpek gitti")]


def test_an_article_with_a_list_of_paragraphs_is_one_document(save):
    article = {"title": "Haberler", "text": TEXTS, "tags": ["köprü", "hasat"]}
    assert texts(save("a.json", json.dumps(article))) == ["\n".join(TEXTS)]


def test_squad_gives_each_paragraph_with_its_title(faults):
    path = faults / "nested-squad.json"
    found = [(d.id, d.title, d.text[:10]) for d in read_documents(path)]
    assert found == [(0, "Van Gölü", "Gölün suyu"), (1, "Zeytin", "Hasat kası")]
    for column in ("question", "data.paragraphs.qas.question", "qas.question"):
        assert texts(path, text_column=column) == ["Gölde hangi balık yaşar?"]


@pytest.mark.parametrize("column", [None, "text", "properties.text.stringValue"])
def test_nested_objects(faults, column):
    path = faults / "nested-objects.jsonl"
    documents = read_documents(path, text_column=column, id_column="key.name")
    assert [(d.id, d.title, d.text[:4]) for d in documents] == [
        *(("h0", "Köprü açıldı", "Yeni"), ("h1", "Hasat başladı", "Çift"))
    ]


def test_a_dotted_path_names_the_text_in_every_format(save, tmp_path):
    pq.write_table(pa.Table.from_pylist(POSTS), tmp_path / "a.parquet")
    lines = save("a.jsonl", "\n".join(map(json.dumps, POSTS)))
    for path in (save("a.json", json.dumps(POSTS)), lines, tmp_path / "a.parquet"):
        first, _ = read_documents(path, text_column="content.rendered")
        assert first[:3] == (70, TEXTS[0], "Köprü ve hasat haberleri geldi")
        assert texts(path, text_column="excerpt.rendered") == [text[:25] for text in TEXTS]


def test_a_callers_nested_records_are_left_as_they_are():
    posts = copy.deepcopy(POSTS)
    assert [row["id"] for row in tt.preprocess(texts=posts)] == [70, 71]
    assert posts == POSTS


def test_labels_are_not_texts(faults):
    with pytest.raises(InputError, match='no text column found among "id", "value"'):
        texts(faults / "labels-only.json")


@pytest.mark.parametrize(
    ("value", "paths"),
    [
        ([{"title": "Bir başlık", "a": {"x": t}, "b": {"y": t}} for t in TEXTS], '"a.x", "b.y"'),
        (
            [{"text": "Kısa bir özet", "bölümler": [{"gövde": BIOGRAPHY}]}],
            '"text", "bölümler.gövde"',
        ),
        ([{"title": "Bir başlık", "konu": BIOGRAPHY}], '"title", "konu"'),
        (
            {"passages": [BIOGRAPHY], "questions": [{"text": "Kaç çocuk annesi?"}]},
            '"passages.text", "questions.text"',
        ),
        ({"spor": TEXTS, "ekonomi": TEXTS[:1]}, '"spor", "ekonomi"'),
    ],
)
def test_prose_that_would_be_left_out_makes_a_message(save, value, paths):
    with pytest.raises(InputError, match=paths):
        texts(save("a.json", json.dumps(value)))


@pytest.mark.parametrize("seed", range(60))
def test_records_are_found_at_any_depth(save, seed):
    chance, wanted = random.Random(seed), []
    levels = [(f"k{n}", chance.random() < 0.5) for n in range(chance.randint(1, 6))]

    def make(levels):
        if not levels:
            wanted.append(f"{chance.choice(TEXTS)} {len(wanted)}")
            return {"metin": wanted[-1], "puan": 3}
        (key, is_list), *rest = levels
        inner = [make(rest) for _ in range(chance.randint(1, 3))] if is_list else make(rest)
        return {"title": "Bu bir bölüm başlığıdır", key: inner}

    records = [make(levels), make(levels)]
    path = ".".join([*(key for key, _ in levels), "metin"])
    for file in (
        save("a.json", json.dumps(records)),
        save("a.jsonl", "\n".join(map(json.dumps, records))),
    ):
        assert texts(file) == texts(file, text_column=path) == wanted
        assert len({document.id for document in read_documents(file)}) == len(wanted)


@pytest.mark.parametrize(
    "item",
    [
        "<haber><baslik>Başlık</baslik><metin>{}</metin></haber>",
        '<haber no="1"><detay><p>{}</p></detay></haber>',
        '<yorum puan="5">{}</yorum>',
        "<yorum>{}</yorum>",
    ],
)
def test_xml_that_is_no_feed(save, item):
    xml = f'<?xml version="1.0"?><liste>{"".join(map(item.format, TEXTS))}</liste>'
    assert texts(save("a.xml", xml)) == TEXTS
